"""The page on networks of circles: section 3 of Stein's paper."""

"""The page on networks of circles."""

"""The page on which the user tilts the plane: sections 2 and 4 of Stein's paper."""

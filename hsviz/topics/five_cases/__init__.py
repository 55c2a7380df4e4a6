"""The page on which the user tilts the plane."""

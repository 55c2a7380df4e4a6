"""The page that follows the lecture notes from the first line to the dual."""

"""The page that derives the SVM, from the first line to the dual."""

"""The page on why the perceptron stops: one module for each topic."""

"""The page that sets other models beside the perceptron and the SVM: one module for each topic."""

"""The learners of the app, with scikit-learn's interface."""

from hsviz.estimators.kernel import KernelSVM
from hsviz.estimators.linear import SVM, LogisticRegression, Perceptron
from hsviz.estimators.networks import AugmentedMLP, RBFNetwork, RCENetwork

__all__ = ["SVM", "AugmentedMLP", "KernelSVM", "LogisticRegression", "Perceptron", "RBFNetwork", "RCENetwork"]

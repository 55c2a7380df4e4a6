"""The learners of the app, with scikit-learn's interface."""

from hsviz.estimators.linear import SVM, Perceptron
from hsviz.estimators.networks import AugmentedMLP, RBFNetwork, RCENetwork

__all__ = ["SVM", "AugmentedMLP", "Perceptron", "RBFNetwork", "RCENetwork"]

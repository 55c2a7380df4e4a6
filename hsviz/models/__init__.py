"""The models. To add one, write its file and list it here."""

from hsviz.models import kernel, lda, least_squares, logistic, mlp, neighbours, perceptron, rbf, rce, svm
from hsviz.models.model import register

MODELS = register(
    perceptron.PERCEPTRON,
    svm.SVM,
    kernel.KERNEL_SVM,
    logistic.LOGISTIC,
    least_squares.LEAST_SQUARES,
    lda.LDA,
    neighbours.NEIGHBOURS,
    mlp.PLAIN,
    mlp.AUGMENTED,
    mlp.DEEP,
    rbf.RBF_NETWORK,
    rce.RCE_NETWORK,
)

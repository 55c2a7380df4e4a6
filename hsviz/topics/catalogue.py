"""The pages that have a subject of their own, by the names of their scripts in pages/."""

from hsviz.topics import lab
from hsviz.topics.compare import page as compare
from hsviz.topics.five_cases import page as five_cases
from hsviz.topics.lifts import page as lifts
from hsviz.topics.networks import page as networks
from hsviz.topics.page import Page
from hsviz.topics.perceptron import page as perceptron
from hsviz.topics.svm import page as svm

SUBJECTS: dict[str, Page] = {
    "lab": lab.PAGE,
    "five_cases": five_cases.PAGE,
    "lifts": lifts.PAGE,
    "perceptron": perceptron.PAGE,
    "svm": svm.PAGE,
    "compare": compare.PAGE,
    "networks": networks.PAGE,
}

"""The pages that have a subject of their own, by the names of their scripts in pages/."""

from hsviz.pictures import lab
from hsviz.pictures.five_cases import page as five_cases
from hsviz.pictures.lifts import page as lifts
from hsviz.pictures.networks import page as networks
from hsviz.pictures.perceptron import page as perceptron
from hsviz.pictures.picture import Page
from hsviz.pictures.svm import page as svm

SUBJECTS: dict[str, Page] = {
    "lab": lab.PAGE,
    "five_cases": five_cases.PAGE,
    "lifts": lifts.PAGE,
    "perceptron": perceptron.PAGE,
    "svm": svm.PAGE,
    "networks": networks.PAGE,
}

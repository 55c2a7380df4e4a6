"""The topics, in order."""

from hsviz.topics.svm import (
    canonical,
    constraints,
    derivation,
    dual,
    hulls,
    kernels,
    programme,
    soft,
    which,
)
from hsviz.topics.topic import topic_page

PAGE = topic_page(
    {
        "which": which.TOPIC,
        "constraints": constraints.TOPIC,
        "canonical": canonical.TOPIC,
        "derivation": derivation.TOPIC,
        "programme": programme.TOPIC,
        "dual": dual.TOPIC,
        "hulls": hulls.TOPIC,
        "soft": soft.TOPIC,
        "kernels": kernels.TOPIC,
    },
    more=["constraints", "canonical", "derivation", "hulls"],
)

"""The topics, in order."""

from hsviz.topics.lifts import binary, cone, conics, difference, distortion, polar, scaling
from hsviz.topics.topic import topic_page

PAGE = topic_page(
    {
        "cone": cone.TOPIC,
        "conics": conics.TOPIC,
        "distortion": distortion.TOPIC,
        "binary": binary.TOPIC,
        "polar": polar.TOPIC,
        "difference": difference.TOPIC,
        "scaling": scaling.TOPIC,
    }
)

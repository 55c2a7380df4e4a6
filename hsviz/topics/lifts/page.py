"""The topics, in order."""

from hsviz.topics.lifts import binary, cone, conics, difference, distortion, interval, polar, scaling, story
from hsviz.topics.topic import topic_page

PAGE = topic_page(
    {
        "interval": interval.TOPIC,
        "story": story.TOPIC,
        "cone": cone.TOPIC,
        "conics": conics.TOPIC,
        "scaling": scaling.TOPIC,
        "distortion": distortion.TOPIC,
        "binary": binary.TOPIC,
        "polar": polar.TOPIC,
        "difference": difference.TOPIC,
    },
    more=["distortion", "binary", "polar", "difference"],
    unnamed="cone",
)

"""The topics, in order."""

from hsviz.topics.compare import descent, gaussians, losses, margin, one_class, shattering, side_by_side
from hsviz.topics.topic import topic_page

PAGE = topic_page(
    {
        "side-by-side": side_by_side.TOPIC,
        "margin-helps": margin.TOPIC,
        "losses": losses.TOPIC,
        "descent": descent.TOPIC,
        "gaussians": gaussians.TOPIC,
        "shattering": shattering.TOPIC,
        "one-class": one_class.TOPIC,
    },
    more=["descent", "gaussians", "shattering", "one-class"],
)

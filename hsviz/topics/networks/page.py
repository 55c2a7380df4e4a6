"""The topics, in order."""

from hsviz.topics.networks import alarms, curves, equivalences, network, race, seeds
from hsviz.topics.topic import topic_page

PAGE = topic_page(
    {
        "network": network.TOPIC,
        "race": race.TOPIC,
        "curves": curves.TOPIC,
        "seeds": seeds.TOPIC,
        "alarms": alarms.TOPIC,
        "equivalences": equivalences.TOPIC,
    },
    more=["curves", "seeds", "equivalences"],
)

"""The topics, in order."""

from hsviz.topics.perceptron import by_hand, errors, orders, theorem, updates
from hsviz.topics.topic import topic_page

PAGE = topic_page(
    {
        "updates": updates.TOPIC,
        "by-hand": by_hand.TOPIC,
        "theorem": theorem.TOPIC,
        "errors": errors.TOPIC,
        "orders": orders.TOPIC,
    },
    more=["errors", "orders"],
)

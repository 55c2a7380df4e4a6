"""The topics, in order."""

from hsviz.pictures.perceptron import by_hand, errors, orders, theorem, updates
from hsviz.pictures.topics import topic_page

PAGE = topic_page(
    {
        "updates": updates.TOPIC,
        "by-hand": by_hand.TOPIC,
        "theorem": theorem.TOPIC,
        "errors": errors.TOPIC,
        "orders": orders.TOPIC,
    }
)

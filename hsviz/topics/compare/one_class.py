"""The smallest circle round the points of one colour."""

from hsviz.models.enclosing import enclosing_picture
from hsviz.picture.blocks import Text
from hsviz.picture.picture import Blocks, Picture, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.topic import Topic
from hsviz.views.controls import data_controls
from hsviz.views.readouts import missing_class

WHY = Text(
    "A point is inside a circle just when it lies *below* the circle's plane, once lifted. So the plane "
    "comes down until it rests on the points. No other class is needed."
)


def picture(scene: Scene, view: View) -> Picture:
    if not len(scene.rows):
        return question(scene, view).changed(sentence=missing_class(scene))
    made = enclosing_picture(scene, view, float(scene.labels.max()))
    return made.changed(bar=data_controls(scene), side=[*made.blocks.side, WHY])


def question(scene: Scene, view: View) -> Picture:
    colour = "blue" if scene.labels.max(initial=-1) > 0 else "orange"
    sentence = f"Which of the {colour} points will their smallest circle touch?"
    return Picture(Status(sentence), blocks=Blocks(data_controls(scene)))


TOPIC = Topic("One class", picture, question, example={"preset": "overlap", "count": 30, "seed": 2})

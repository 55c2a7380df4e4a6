"""The story, its one-dimensional forerunner, and the bowl that they are told on."""

import numpy as np
import pytest

from hsviz.geometry.frame import Frame
from hsviz.views.story import PART_STEPS
from tests.support import T, after, named, parts, picture, scene, trace_points


def at_part(part, rows="ring", topic="story", **settings):
    return picture(scene(rows, topic=topic, **settings), "lifts", step=round(part * PART_STEPS))


def drawn(made):
    return {trace["name"] for trace in made["space"]["traces"] if any(x is not None for x in trace["x"])}


def test_nothing_shows_before_its_turn():
    firsts = {"bowl": 1, "plane": 2, "section": 3, "shadow": 4, "tint": 4}
    for part in range(5):
        made = at_part(part)
        assert drawn(made) & firsts.keys() == {name for name in firsts if firsts[name] <= part}
        assert bool(made["marks"]) == (part == 4)


def test_the_points_rise_smoothly_from_the_floor_to_the_bowl():
    heights = [trace_points(at_part(step / PART_STEPS), "negative") for step in range(PART_STEPS + 1)]
    assert np.ptp(heights[0][:, 2]) == 0
    assert heights[-1][:, 2] == pytest.approx((heights[-1][:, :2] ** 2).sum(axis=1), abs=1e-6)
    moves = np.diff([each[0, 2] for each in heights])
    assert moves.min() > 0 and moves.max() < 2 * moves.mean()


def test_it_ends_overhead_on_the_labs_circle():
    made = at_part(5)
    assert made["space"]["camera"]["eye"][2] == pytest.approx(1, abs=1e-5)
    assert (
        made["marks"][:2] == [mark for mark in picture(scene("ring"))["marks"] if not mark.get("dashed")][:2]
    )


def test_its_sentences_are_true_of_the_users_points():
    assert at_part(0)["sentence"].startswith("No straight line")
    assert at_part(0, T)["sentence"].startswith("A straight line can")
    assert at_part(2, "overlap")["sentence"].startswith("No plane separates")
    assert "straight line" in at_part(4, [[-1, 0, 1], [1, 0, -1]])["sentence"]
    assert "no cut" in at_part(3, "xor")["sentence"]


def test_a_line_cuts_an_interval_out_of_the_parabola():
    assert [len(at_part(part, topic="interval")["marks"]) > 1 for part in (0, 1)] == [False, True]
    end = at_part(4, topic="interval")
    assert "between −0.55 and 0.95" in end["sentence"] and "error" not in end["sentence"]
    (line,) = next(mark for mark in end["marks"] if mark.get("means") == "the line")["lines"]
    assert np.interp([-0.55, 0.95], *np.array(line).T) == pytest.approx([0.55**2, 0.95**2])
    crossed = after(scene(T, topic="interval"), "interval0", [1.2, 0], "lifts").scene
    assert "outside 0.95 and 1.2" in picture(crossed, "lifts")["sentence"]


def on_screen(made, points):
    """Their heights across the plane, as the first camera sees them."""
    space = made["space"]
    eye, normal = np.array(space["camera"]["eye"]), np.array(space["camera"]["normal"])
    return points / np.ptp(space["box"], axis=1) * space["shape"] @ (normal - (normal @ eye) * eye)


@pytest.mark.parametrize("seed", range(8))
def test_the_first_camera_sees_one_colour_on_each_side(seed):
    made = picture(scene("ring", seed=seed))
    blue, orange = (on_screen(made, trace_points(made, name)) for name in ("positive", "negative"))
    middle = on_screen(made, trace_points(made, "plane")).mean()
    assert np.mean(blue > middle) > 0.9 and np.mean(orange < middle) > 0.9


@pytest.mark.parametrize("kind", ["empty", "everything"])
def test_a_plane_that_misses_the_bowl_is_seen_to_miss_it(kind):
    made = picture(after(scene([]), "case", kind, "five_cases").scene, "five_cases")
    plane, bowl = (on_screen(made, trace_points(made, name)) for name in ("plane", "bowl"))
    assert plane.min() > bowl.max() if kind == "empty" else plane.max() < bowl.min()


def dragged(start, name, by):
    grip = named(picture(start, "five_cases")["space"], name)
    return after(start, name, [np.add(grip["at"], by).tolist(), grip["given"]], "five_cases").scene


def test_the_plane_is_raised_and_tilted_by_its_handles():
    level = scene([], plane=[0, 0, -1, -0.25])
    assert dragged(level, "raise", [0, 0, 0.24]).settings.value("plane") == (0, 0, -1, -0.49)
    assert "single point" in picture(dragged(level, "raise", [0, 0, -0.245]), "five_cases")["sentence"]
    w1, w2, w3, theta = dragged(level, "tip", [0, 0, 0.2]).settings.value("plane")
    assert w2 == 0 and w1 != 0 and theta / w3 == pytest.approx(0.25, abs=0.01)


def test_the_single_point_is_reached_by_dragging_and_opened_again():
    disc = scene([], plane=[1, 0.5, -1, -0.2])
    point = after(disc, "rim", [0.51, 0.26], "five_cases").scene
    made = picture(point, "five_cases")
    assert "shrunk to (0.5, 0.25)" in made["sentence"]
    assert [part["name"] for part in parts(made["marks"]) if part["kind"] == "handle"] == ["rim"]
    assert after(disc, "case", "point", "five_cases").scene.settings == point.changed(grip=[1, 0.5]).settings
    assert picture(after(point, "rim", [1, 0.25], "five_cases").scene, "five_cases")["region"] == "ball"


def test_the_tour_opens_at_its_start():
    assert picture(scene([]), "five_cases", frame=Frame())["timeline"]["step"] == 0

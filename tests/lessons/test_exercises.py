"""Every exercise, on the lessons page: its start is wrong, its solution right, and help comes in order."""

import numpy as np
import pytest

from hsviz.lessons.course import course
from hsviz.lessons.exercises import EXERCISES, task_of
from hsviz.lessons.page import enter
from hsviz.lessons.task import added, moved
from hsviz.models.perceptron import PerceptronSettings
from hsviz.models.svm import svm_run
from hsviz.state.scene import Scene
from hsviz.topics.five_cases.handles import PlaneSettings
from tests.support import after, parts, picture, texts

ADDRESSES = {
    step.exercise: step.address
    for lesson in course().lessons.values()
    for step in lesson.steps
    if step.exercise
}


def do(scene, *events):
    for name, value in events:
        scene = after(scene, name, value, "lessons").scene
    return scene


def posed(exercise, variant=0):
    return do(enter(ADDRESSES[exercise])[0], ("variant", variant))


def checked(scene):
    made = picture(do(scene, ("check", None)), "lessons")
    return bool(made["achieved"]), texts(made["guide"])


def buttons(made):
    return [part["label"] for part in parts(made["guide"]) if part.get("kind") == "button"]


def test_every_exercise_is_in_a_lesson():
    assert ADDRESSES.keys() == EXERCISES.keys() and len(EXERCISES) >= 16


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_wrong_answer_and_a_right_one(exercise):
    starts = set()
    for variant in range(3 if exercise in ("fewest-weights", "no-false-alarms") else 12):
        start, task = posed(exercise, variant), task_of(exercise, variant)
        right, words = checked(start)
        assert not right and "Not yet" in words, variant
        answer = {name: task.solution.settings.value(name) for name in task.free}
        right, words = checked(Scene(task.solution.rows, start.settings).changed(**answer))
        assert right and "Right" in words, (variant, words)
        starts.add((task.question, start.fingerprint, start[PlaneSettings].plane))
    assert len(starts) > 2


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_reason_then_a_hint_then_a_solution_which_earns_nothing(exercise):
    scene = posed(exercise)
    assert not {"Hint", "Show a solution"} & set(buttons(picture(scene, "lessons")))
    scene = do(scene, ("check", None))
    assert "Hint" in buttons(picture(scene, "lessons"))
    made = picture(scene := do(scene, ("help", "hint")), "lessons")
    assert task_of(exercise, 0).hint in texts(made) and "Show a solution" in buttons(made)
    made = picture(do(scene, ("solve", None)), "lessons")
    assert "One solution" in texts(made) and not made["achieved"]


def test_a_verdict_goes_when_the_attempt_changes():
    scene = do(posed("given-circle"), ("check", None))
    assert "Not yet" in texts(picture(scene, "lessons"))
    assert "Not yet" not in texts(picture(do(scene, ("a1", 0.1)), "lessons"))


def test_any_positive_multiple_of_the_weights_passes():
    plane = np.array(task_of("given-circle", 0).solution[PlaneSettings].plane)
    assert checked(posed("given-circle").changed(plane=(7 * plane).tolist()))[0]
    assert "no disc" in checked(posed("given-circle").changed(plane=(-plane).tolist()))[1]


def test_the_five_cases_are_reached_with_the_sliders():
    scene = do(posed("all-five-cases"), ("a3", 0), ("a3", -1), ("theta", 2), ("theta", -2), ("a3", 1))
    assert "4 of the five" in checked(scene)[1]
    assert checked(do(scene, ("theta", 2)))[0]


def test_a_wrong_attempt_is_answered_in_the_picture():
    start = posed("defeat-every-line")
    attempt = added(start, start.points[0] + 0.001, start.labels[0])
    before, made = picture(attempt, "lessons"), picture(do(attempt, ("check", None)), "lessons")
    assert not before["marks"] and made["marks"][0]["dashed"] and "still separates" in texts(made)


@pytest.mark.parametrize(
    ("cheat", "objection"),
    [
        (lambda s: added(s, s.points[0], -s.labels[0]), "exactly on another"),
        (lambda s: moved(s, 0, np.zeros(2)), "must stay"),
        (lambda s: added(added(s, np.ones(2), 1), -np.ones(2), 1), "You have added 2"),
        (lambda s: Scene(s.rows[:0], s.settings), "must stay"),
    ],
)
def test_only_one_new_point_counts(cheat, objection):
    for exercise in "defeat-every-line", "defeat-every-circle", "halve-the-margin":
        right, words = checked(cheat(posed(exercise)))
        assert not right and objection in words


def test_support_vectors_are_picked_by_clicks():
    scene = posed("support-vectors")
    solution = svm_run(scene, np.inf).solution
    scene = do(scene, *(("pick", i) for i in solution.support.tolist()))
    spare = int(solution.scores.argmax())
    assert "could be removed" in checked(do(scene, ("pick", spare)))[1]
    assert checked(do(scene, ("pick", spare), ("pick", spare)))[0]


def test_an_update_with_the_wrong_sign_is_named():
    scene = posed("next-update")
    backwards = (
        2 * np.array(scene[PerceptronSettings].start)
        - task_of("next-update", 0).solution[PerceptronSettings].start
    )
    assert "wrong way" in checked(scene.changed(start=backwards.tolist()))[1]


def test_too_small_a_c_gives_up_more_than_the_outlier():
    assert "given up too" in checked(do(posed("give-up-the-outlier"), ("C", 1e-4)))[1]

"""A large scene is thinned for display only, and says so."""

import numpy as np
import pytest

from hsviz.data.presets import preset
from hsviz.learn.svm import train_svm
from tests.support import picture, scene, texts, trace_points

ROWS = preset("overlap", 9_000, 0.1, 4)


@pytest.mark.parametrize(("margin", "C", "name"), [("soft", 100, "support"), ("hard", np.inf, "witness")])
def test_no_support_vector_or_witness_is_left_out(margin, C, name):
    large = scene(ROWS, margin=margin)
    run, made = train_svm(large.features, large.labels, C), picture(large)
    marked = run.witness.indices if run.witness else run.solution.support
    shown = [row[0] for row in made["space"]["points"]]
    assert set(marked.tolist()) <= set(shown) and len(trace_points(made, name)) == len(marked)
    assert len(shown) < len(ROWS) and f"{len(shown):,} of the points shown" in made["space"]["title"]
    assert marked.tolist() in [mark.get("indices") for mark in made["marks"]]


def test_thinned_slacks_and_hulls_say_so():
    assert "of them" in texts(picture(scene(ROWS[:3000], topic="soft"), "svm"))
    assert "of them" not in texts(picture(scene(ROWS[:60], topic="soft"), "svm"))
    assert "a sample of" in picture(scene(ROWS, topic="hulls"), "svm")["space"]["title"]

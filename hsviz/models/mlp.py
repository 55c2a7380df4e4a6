"""The multilayer perceptron: plain, or with the squared length of a layer's input as one more input."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hsviz.learn.networks import NetworkRun
from hsviz.learn.networks.mlp import Layout, initial, train_mlp
from hsviz.limits import HISTORY_BYTES, MAX_EPOCHS
from hsviz.models.model import Options, Sample
from hsviz.models.network import NetworkModel, NetworkStep
from hsviz.models.split import NetworkSettings
from hsviz.picture.blocks import Button
from hsviz.picture.picture import Status
from hsviz.state.settings import Settings

EPOCHS = 2_000  # the most, until the user asks to go on


class MlpStep(NetworkStep):
    finest = 5

    def verdict(self, steps: str, right: str) -> Status:
        if self.run.ending == "diverged":
            slower = Button("network_rate", "Lower the rate", NetworkSettings().network_rate)
            return Status(
                f"Training diverged: the loss shot up within {steps}. The rate is too high.", [slower], True
            )
        more = min(most_epochs(self.network.size), self.run.steps + EPOCHS)
        onward = [Button("epochs", "Train on", more)] if more > self.run.steps else []
        return Status(
            f"Training {'ended' if self.run.ending == 'done' else 'stopped'} after {steps}. {right}", onward
        )


def most_epochs(weights: int) -> int:
    return min(MAX_EPOCHS, HISTORY_BYTES // (4 * weights) // 1000 * 1000)


class MlpModel(NetworkModel):
    estimator, noun, loss, step_type = "AugmentedMLP", "Epoch", "Log loss", MlpStep

    def __init__(self, name: str, label: str, augment: str) -> None:
        self.name, self.label, self.augment = name, label, augment
        self.uses = ["units", "network_seed", "layers", "network_rate", "epochs", "balls", "bounded"]
        if augment == "none":
            self.uses, self.inputs = self.uses[:-2], self.inputs[:2]

    def options(self, settings: Settings) -> Options:
        s = settings[NetworkSettings]
        hidden = (s.units,) * s.layers
        return {
            "hidden_layer_sizes": hidden,
            "augment": self.augment,
            "bounded": s.bounded and "bounded" in self.uses,
            "max_iter": min(s.epochs or EPOCHS, most_epochs(Layout(2, hidden, self.augment).size)),
            "random_state": s.network_seed,
            "learning_rate": s.network_rate,
            "start": "balls" if s.balls else "random",
            "stop_early": not s.epochs,
        }

    def train(self, sample: Sample, **options: Any) -> Iterator[NetworkRun]:
        layout = Layout(sample.points.shape[1], options["hidden_layer_sizes"], options["augment"])
        rng, balls = np.random.default_rng(options["random_state"]), options["start"] == "balls"
        return train_mlp(
            layout,
            initial(layout, sample.points, sample.labels, rng, balls),
            sample.points,
            sample.labels,
            rate=options["learning_rate"],
            epochs=options["max_iter"],
            bounded=options["bounded"],
            stop_early=options["stop_early"],
            keep=sample.watched,
            importance=sample.importance,
        )


PLAIN = MlpModel("plain", "Plain MLP", "none")
AUGMENTED = MlpModel("augmented", "Augmented MLP", "input")
DEEP = MlpModel("deep", "All layers augmented", "all")

"""The network of radial basis functions."""

from collections.abc import Iterator

import numpy as np

from hsviz.learn.networks import NetworkRun
from hsviz.learn.networks.rbf import train_rbf
from hsviz.models.model import Options, Sample
from hsviz.models.network import NetworkModel, NetworkStep
from hsviz.models.split import NetworkSettings
from hsviz.picture.formatting import count
from hsviz.picture.picture import Status
from hsviz.state.settings import Settings


class RbfStep(NetworkStep):
    def verdict(self, steps: str, right: str) -> Status:
        return Status(f"Least squares gives the weights of {count(len(self.planes), 'bump')}. {right}")


class RbfModel(NetworkModel):
    name, label, estimator, loss, step_type = "rbf", "RBF network", "RBFNetwork", "Squared error", RbfStep
    uses = ("units", "network_seed", "clustered", "biased")

    def options(self, settings: Settings) -> Options:
        s = settings[NetworkSettings]
        centers = "k-means" if s.clustered else "random"
        return {"n_units": s.units, "random_state": s.network_seed, "centers": centers, "bias": s.biased}

    def train(
        self, sample: Sample, n_units: int, random_state: int, centers: str, bias: bool
    ) -> Iterator[NetworkRun]:
        rng = np.random.default_rng(random_state)
        return train_rbf(sample.points, sample.labels, n_units, rng, centers == "k-means", bias)


RBF_NETWORK = RbfModel()

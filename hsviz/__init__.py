"""Decision regions from planes that cut the paraboloid z = ‖x‖².

>>> from hsviz import region
>>> region([2, 0, -1], theta=-3)
Region(kind='ball', center=array([1., 0.]), radius=2.0)
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from hsviz.geometry.regions import Region, region
from hsviz.learn.witness import NotSeparableError

if TYPE_CHECKING:
    from hsviz.estimators import (
        SVM,
        AugmentedMLP,
        KernelSVM,
        LogisticRegression,
        Perceptron,
        RBFNetwork,
        RCENetwork,
    )
    from hsviz.exchange.arrays import load
    from hsviz.exchange.figure import plot
    from hsviz.hosts.notebook.lab import Lab as Lab

__version__ = "0.2.0"
__all__ = [
    "SVM",
    "AugmentedMLP",
    "KernelSVM",
    "LogisticRegression",
    "NotSeparableError",
    "Perceptron",
    "RBFNetwork",
    "RCENetwork",
    "Region",
    "load",
    "plot",
    "region",
]


def __getattr__(name: str) -> Any:
    # scikit-learn takes a second to import, and the app starts without it.
    if name == "plot":
        from hsviz.exchange import figure

        return figure.plot
    if name == "load":
        from hsviz.exchange import arrays

        return arrays.load
    if name == "Lab":  # it is not in __all__, since it needs the extra
        if not find_spec("anywidget"):
            raise ImportError(
                'hsviz.Lab needs the extra "notebook": pip install ".[notebook]", in hsviz\'s folder.'
            )
        from hsviz.hosts.notebook import lab

        return lab.Lab
    if name in __all__:
        from hsviz import estimators

        return getattr(estimators, name)
    raise AttributeError(f"module 'hsviz' has no attribute {name!r}")

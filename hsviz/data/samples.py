"""Real data, as the bytes of a table. Its sources are in real/NOTICE.md."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sample:
    label: str
    axes: tuple[str, str]  # the two features that it opens on
    credit: str


SAMPLES = {
    "iris": Sample(
        "Iris",
        ("petal length (cm)", "petal width (cm)"),
        "Measured by Edgar Anderson, and published by R. A. Fisher in 1936.",
    ),
    "wine": Sample("Wine", ("alcohol", "flavanoids"), "Analysed by M. Forina and others, for PARVUS."),
    "breast_cancer": Sample(
        "Breast cancer",
        ("mean radius", "mean texture"),
        "From W. H. Wolberg, W. N. Street and O. L. Mangasarian, Wisconsin.",
    ),
}


def sample_table(name: str) -> bytes:
    return (Path(__file__).parent / "real" / f"{name}.csv").read_bytes()

"""Real data that comes with scikit-learn, as the bytes of a table."""

import csv
import io
from dataclasses import dataclass
from functools import cache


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


@cache
def sample_table(name: str) -> bytes:
    from sklearn import datasets

    data, text = getattr(datasets, f"load_{name}")(), io.StringIO()
    rows = (
        [*row, data.target_names[target]] for row, target in zip(data.data.tolist(), data.target, strict=True)
    )
    csv.writer(text).writerows([[*data.feature_names, "class"], *rows])
    return text.getvalue().encode()

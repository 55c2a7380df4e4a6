"""What `plot` needs to know of any two-class classifier, and of any kind of table."""

from dataclasses import dataclass
from typing import Any

import narwhals as nw
import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import check_array

from hsviz.geometry import Floats, Indices


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Any
    X: Any  # as the caller gave it

    @property
    def _frame(self) -> nw.DataFrame[Any] | None:
        frame = nw.from_native(self.X, eager_only=True, pass_through=True)
        return frame if isinstance(frame, nw.DataFrame) else None

    @property
    def names(self) -> list[str]:
        return list(map(str, "xy" if self._frame is None else self._frame.columns))

    def _like_X(self, points: Floats) -> Any:
        if (frame := self._frame) is None:
            return points
        columns = dict(zip(frame.columns, np.ascontiguousarray(points.T), strict=True))
        return nw.from_dict(columns, backend=frame.implementation).to_native()

    @property
    def parts(self) -> tuple[list[Any], Any]:
        """The transformers and the classifier, out of any pipelines and searches."""
        model, steps = self.model, []
        while isinstance(model, Pipeline) or hasattr(model, "best_estimator_"):
            if isinstance(model, Pipeline):
                steps += [step for _, step in model.steps[:-1] if step not in (None, "passthrough")]
            model = model[-1] if isinstance(model, Pipeline) else model.best_estimator_
        return steps, model

    @property
    def has_margins(self) -> bool:
        return hasattr(last := self.parts[1], "support_vectors_") or isinstance(last, LinearSVC)

    def score(self, points: Floats) -> Floats:
        """It is at least 0 where the model predicts `classes_[1]`."""
        given = self._like_X(points)
        if hasattr(self.model, "decision_function"):
            return np.ravel(self.model.decision_function(given))
        if hasattr(self.model, "predict_proba"):  # a tie goes to the first class
            return np.asarray(self.model.predict_proba(given), float) @ [-1, 1] - 1e-9
        return np.where(self.calls(points), 1.0, -1.0)

    def calls(self, points: Floats) -> Any:
        return np.ravel(self.model.predict(self._like_X(points))) == self.model.classes_[1]

    def support(self) -> Indices:
        """The rows of X that are support vectors. There are none unless X is the training set."""
        steps, last = self.parts
        if not hasattr(last, "support_vectors_"):
            return np.empty(0, np.intp)
        seen = self.X
        for step in steps:
            seen = step.transform(seen)
        seen, vectors = (
            each.toarray() if hasattr(each, "toarray") else each
            for each in (
                check_array(seen, accept_sparse=True, dtype=[float, np.float32]),
                last.support_vectors_,
            )
        )
        trained_on = (
            len(last.alpha_) if hasattr(last, "alpha_") else getattr(last, "shape_fit_", seen.shape)[0]
        )
        return _rows_of(vectors, last.support_, seen) if len(seen) == trained_on else np.empty(0, np.intp)


def _rows_of(vectors: Floats, numbers: Indices, seen: Floats) -> Indices:
    """Where the support vectors are in `seen`, if it has them all in the order of training.

    scikit-learn numbers them without the rows of weight zero, so each may come later than its number says.
    """
    rounding = (1e-5 if seen.dtype == np.float32 else 1e-10) * np.ptp(seen, axis=0).max()
    rows, shift = [], 0
    for k in np.argsort(numbers):
        while (row := numbers[k] + shift) < len(seen) and np.abs(seen[row] - vectors[k]).max() > rounding:
            shift += 1
        if row >= len(seen):
            return np.empty(0, np.intp)
        rows.append(row)
    return np.array(rows, np.intp)

"""The formats of Weka, libsvm and MATLAB."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from hsviz.data.cells import Cells, check_span, lines_of
from hsviz.limits import Refusal, needs_installed_app

ARFF = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*+@relation\b", re.IGNORECASE)
ATTRIBUTE = r"""(?im)^([ \t]*@attribute\s+(?:'.*?'|".*?"|\S+)\s+)"""  # up to its type
LIBSVM = re.compile(
    r"(?:\s*+#[^\r\n]*+)*+\s*+[-+]?[\d.]++(?:[ \t]++(?:qid|\d++):[-+.\deE]++)++[ \t]*+(?:[#\r\n]|$)"
)
MATLAB = b"MATLAB "


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    """On a damaged file, these libraries raise errors of many types."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Exception as error:
        cause = str(error)[:150].rstrip(". ") or "it is cut off"
        raise Refusal(f"This {kind} file cannot be read: {cause}.") from error


def arff_cells(text: str) -> Cells:
    import arff

    with _reading("ARFF"):
        # The library knows neither dates nor ranges such as "real [0, 9]", and hsviz has no use for them.
        plain = re.sub(ATTRIBUTE + r"date\b.*", r"\1string", re.sub(r"\r\n?", "\n", text))
        plain = re.sub(ATTRIBUTE + r"(real|integer|numeric)[ \t]*[\[(].*", r"\1\2", plain)
        check_span(max(map(text.count, "\r\n")), len(re.findall(r"(?im)^\s*@attribute", text)))
        found = arff.load(io.StringIO(plain))
    return Cells(lines_of(found["data"], [name for name, _ in found["attributes"]]))


def _libsvm_row(line: str) -> tuple[float, dict[int, float]]:
    label, *entries = line.split()
    pairs = (entry.split(":") for entry in entries if not entry.startswith("qid:"))
    return float(label), {int(index): float(value) for index, value in pairs}


def libsvm_cells(text: str) -> Cells:
    """A line is "label index:value …", and leaves out its zeros. The indices begin at 0 or at 1."""
    with _reading("libsvm"):
        rows = [_libsvm_row(line) for line in re.sub(r"#[^\r\n]*", "", text).splitlines() if line.strip()]
    used = {index for _, values in rows for index in values} or {1}
    check_span(len(rows), max(used) - min(1, *used) + 2)
    indices = range(min(1, *used), max(used) + 1)
    names = [*(f"feature {k + 1}" for k in range(len(indices))), "label"]
    return Cells(lines_of([[*(values.get(k, 0.0) for k in indices), label] for label, values in rows], names))


def matlab_cells(data: bytes, wanted: str | None) -> Cells:
    """Variables of the same length make one table. Each such table counts as a sheet."""
    with needs_installed_app("A .mat file"):
        from scipy.io import loadmat, whosmat

    if data.startswith(b"MATLAB 7.3"):
        raise Refusal("This .mat file has MATLAB's format 7.3. Save it again with the option -v7.")
    with _reading("MATLAB"):
        groups: dict[int, dict[str, int]] = defaultdict(dict)
        for name, shape, kind in whosmat(io.BytesIO(data)):
            if len(shape) == 2 and max(shape) > 1 and kind not in ("struct", "char", "sparse", "object"):
                groups[max(shape)][name] = min(shape)
        tables = {", ".join(group): (n, group) for n, group in groups.items() if sum(group.values()) >= 3}
        if not tables:
            raise Refusal(
                "The file has no matrices that give x, y and a class for each point, such as X and y."
            )
        if wanted is not None and wanted not in tables:
            raise Refusal(f"There is no set of variables called {wanted!r}. They are: {'; '.join(tables)}.")
        length, widths = tables[sheet := wanted or max(tables, key=lambda name: tables[name][0])]
        check_span(length, sum(widths.values()))
        found = loadmat(io.BytesIO(data), variable_names=list(widths), squeeze_me=True)
        parts = [(found[name] if len(found[name]) == length else found[name].T) for name in widths]
        rows = np.column_stack([part.astype(object) for part in parts]).tolist()
    names = [
        f"{name}(:,{k + 1})" if width > 1 else name for name, width in widths.items() for k in range(width)
    ]
    return Cells(lines_of(rows, names), sheets=tuple(tables), sheet=sheet)

"""The diagram: inputs at the top, a thumbnail for each unit, and lines as thick as the weights."""

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.models.network import NetworkStep, unit_name
from hsviz.picture.blocks import Axis, Chart
from hsviz.picture.marks import Heat, Label, Lines, Mark
from hsviz.picture.palette import ALARM, FAINT, GOOD, INK, PLANE

THUMBNAIL = 18  # samples along a side
MAX_UNITS = 16
HALF = 0.43  # of a thumbnail, where units stand 1 apart
WIDTHS = (0.6, 1.3, 2.4, 4)


def _wires(weights: Floats, above: Floats, below: Floats) -> list[Mark]:
    """From the row of places `above` to the row `below`. The heaviest of a layer is drawn thickest."""
    ends = np.stack(np.broadcast_arrays(above[None] - (0, HALF), below[:, None] + (0, HALF)), axis=2)
    grades = np.ceil(len(WIDTHS) * np.abs(weights) / (np.abs(weights).max(initial=0) or 1))
    thinner = 1 if weights.size < 60 else 0.5
    return [
        Lines(
            ends[(grades == grade) & (sign * weights > 0)],
            colour,
            thinner * width,
            opacity=0.25 + 0.15 * grade,
        )
        for grade, width in enumerate(WIDTHS, 1)
        for sign, colour in ((1, GOOD), (-1, ALARM))
    ]


def diagram(shown: NetworkStep) -> Chart:
    network, grid = shown.network, shown.split.grid(shown.view.frame, THUMBNAIL)
    inputs = shown.model.inputs
    layers = [*(h[:MAX_UNITS] for h in network.activations(grid)), np.tanh(3 * network.score(grid))[None]]
    weights = [network.planes[:, : len(inputs)], *network.connections]
    width = max(7, *map(len, layers))
    drop = 1.1 + width / 14

    def row(count: int, depth: float) -> Floats:
        pitch = min(2, width / max(1, count))
        return np.column_stack([pitch * (np.arange(count) - (count - 1) / 2), np.full(count, -drop * depth)])

    above = row(len(inputs), 0)
    marks: list[Mark] = [
        Label(at - (0, HALF), name, offset=(0, 2)) for at, name in zip(above, inputs, strict=True)
    ]
    for layer, outputs in enumerate(layers):
        places = row(len(outputs), layer + 1)
        marks += _wires(weights[layer][: len(places), : len(above)], above, places)
        for k, (x, y) in enumerate(places.tolist()):
            frame, name = Frame(x, y, HALF), unit_name(layer, k)
            heat = Heat.of(outputs[k].reshape(THUMBNAIL, THUMBNAIL), frame, 0.8)
            heat.focus, last = name, layer == len(layers) - 1
            marks += [
                heat,
                Lines(
                    [frame.outline()],
                    *(PLANE, 4) if name == shown.view.focus else (INK if last else FAINT, 1.5),
                ),
            ]
        above = places
    marks.append(Label(above[0] + (HALF, 0), "output", offset=(8, 0)))
    corner = np.array([-width / 2, -drop * len(layers)])
    marks += [
        Label(corner, "weight > 0", GOOD, (-1, 1), 12),
        Label(corner, "weight < 0", ALARM, (-1, -1), 12),
    ]
    if len(network.planes) > MAX_UNITS:
        marks.append(
            Label(above[0] - (HALF, 0), f"{MAX_UNITS} of {len(network.planes)} units", offset=(-8, 0))
        )
    x, y = (
        Axis((-width / 2, width / 2), ticks=()),
        Axis((-drop * len(layers) - 0.55, width / 20 - 0.3), ticks=()),
    )
    return Chart("The network", "", x, y, marks, 4 + 3 * len(layers), equal=True)

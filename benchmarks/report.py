"""The tables that the benchmarks print. A figure that misses its target is in bold."""

from dataclasses import dataclass

SIZES = (20, 200, 2_000, 20_000)


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.2g}" if value < 1 else f"{value:.1f}"


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    heading = "Measured | Target"

    @property
    def met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (
            self.least is None or self.value >= self.least
        )

    @property
    def target(self) -> str:
        return f"≤ {self.most:g}" if self.most is not None else f"≥ {self.least:g}" if self.least else ""

    @property
    def cell(self) -> str:
        text = f"{rounded(self.value)}{' ' * (self.unit not in '×%')}{self.unit}"
        return text if self.met else f"**{text}**"

    def __str__(self) -> str:
        return f"| {self.name} | {self.cell} | {self.target} |"


@dataclass
class Across:
    """One figure at each of SIZES. Their names are remarks, shown in brackets."""

    name: str
    figures: list[Figure]

    heading = " | ".join([f"{SIZES[0]} points", *(f"{size:,}" for size in SIZES[1:]), "Targets"])

    @property
    def met(self) -> bool:
        return all(figure.met for figure in self.figures)

    def __str__(self) -> str:
        cells = [figure.cell + f" ({figure.name})" * bool(figure.name) for figure in self.figures]
        targets = [figure.target or "–" for figure in self.figures]
        shown = targets[:1] if len(set(targets)) == 1 else targets
        return f"| {self.name} | {' | '.join(cells)} | {', '.join(shown).rstrip('–, ')} |"

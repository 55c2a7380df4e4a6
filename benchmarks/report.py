"""The table that the benchmarks print."""

from dataclasses import dataclass


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    @property
    def met(self) -> bool:
        return (self.most is None or self.value <= self.most) and (
            self.least is None or self.value >= self.least
        )

    def __str__(self) -> str:
        target = f"≤ {self.most:g}" if self.most else f"≥ {self.least:g}" if self.least else ""
        value = (
            f"{self.value:,.0f}"
            if self.value >= 20
            else f"{self.value:.2g}"
            if self.value < 1
            else f"{self.value:.1f}"
        )
        return f"| {self.name} | {value} {self.unit} | {target}{'' if self.met else ', **missed**'} |"

"""Numbers and regions in words."""

import math
from collections.abc import Iterable
from fractions import Fraction

from hsviz.geometry import Floats
from hsviz.geometry.quadrics import Quadric, conic_name
from hsviz.geometry.regions import Region
from hsviz.geometry.scaling import spread_ratio
from hsviz.learn.validation import Tally

CASE_NAMES = {
    "empty": "Empty",
    "everything": "Everything",
    "half-space": "Half-plane",
    "ball": "Disc",
    "exterior": "Outside of a disc",
}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant figures, but never fewer than the whole part has."""
    if value == 0 or math.isinf(value):
        return "0" if value == 0 else "∞" if value > 0 else "−∞"
    power = math.floor(math.log10(abs(value)))
    if not -5 < power < 10:
        figures, exponent = f"{value:.{digits - 2}e}".split("e")
        return f"{fixed(float(figures), digits)}×10{str(int(exponent)).translate(_RAISED)}"
    return fixed(value, max(0, digits - 1 - power - (power < 0)))


def fixed(value: float, decimals: int) -> str:
    """Rounded to a number of decimals, without trailing zeros or a minus on zero."""
    text = f"{round(value, decimals) + 0.0:,.{decimals}f}".replace(",", "\u202f").replace("-", "−")
    return text.rstrip("0").rstrip(".") if decimals else text


def vector(values: Iterable[float], digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in values)})"


def place(point: Iterable[float], size: float, stretch: float = 1) -> str:
    """A point in the plane, as accurately as matters beside a length `size` (times `stretch`, in y)."""

    def coordinate(value: float, length: float) -> str:
        decimals = max(0, 2 - math.floor(math.log10(length) + 0.7))
        decimals += math.isclose(
            abs(round(value, decimals) - value), 10.0**-decimals / 2
        )  # 0.25 is not shown as 0.2
        return fixed(value, decimals) if decimals < 8 else number(value)

    return f"({', '.join(map(coordinate, point, (size, size * stretch), strict=False))})"


def circle(region: Region) -> str:
    """Such as "centre (1, 2), radius 3". With each column scaled it is an ellipse, and has two radii."""
    assert region.center is not None and region.radius
    radius, stretch = region.radius, region.scaling.stretch
    size = f"radius {number(radius, 3)}" if stretch == 1 else f"radii {vector([radius, radius * stretch], 3)}"
    return f"centre {place(region.center, radius, stretch)}, {size}"


def subscript(index: int) -> str:
    return str(index).translate(_LOWERED)


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def errors_phrase(tally: Tally, positive: str = "blue") -> str:
    errors, on = count(len(tally.wrong), "error"), tally.on_boundary
    return f"{errors}, with {count(on, f'{positive} point')} exactly on the boundary" if on else errors


def constant_score(value: float, positive: str = "blue", negative: str = "orange") -> str:
    called = positive if value >= 0 else negative
    return f"There is no boundary: f is {number(value)} everywhere, so everything is called {called}."


def plain(text: str) -> str:
    """A user's words for a block of text, in which an asterisk would begin a stress."""
    return text.replace("*", "∗")


def spreads(points: Floats) -> str:
    ratio = spread_ratio(points)
    wide, narrow = "yx" if ratio > 1 else "xy"
    return f"{wide} spreads {number(max(ratio, 1 / ratio), 2)} times as widely as {narrow}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def linear_form(weights: Iterable[float], terms: Iterable[str], digits: int = 4) -> str:
    """Such as "0.4x + 0.8y − 2.6". An empty term is the constant."""
    text = ""
    for weight, term in zip(weights, terms, strict=True):
        if weight:
            size = number(abs(weight), digits)
            size = "" if size == "1" and term else size
            bracketed = f"({term})" if " " in term and (size or weight < 0) else term
            joint = "·" if size and (term.startswith("√") or (term and "×" in size)) else ""
            text += f" {'−' if weight < 0 else '+'} {size}{joint}{bracketed}"
    return (text[3:] if text.startswith(" +") else "−" + text[3:]) if text else "0"


def case_name(region: Region | Quadric) -> str:
    if isinstance(region, Quadric):
        name = conic_name(*region.form)
        return "No boundary" if name == "nothing" else name.capitalize()
    return "Single point" if region.radius == 0 else CASE_NAMES[region.kind]


def describe(region: Region | Quadric, positive: str = "blue", negative: str = "orange") -> str:
    """Where the positive class is, in a short sentence."""
    if not region.weights[:-1].any():
        return constant_score(region.weights[-1], positive, negative)
    if isinstance(region, Quadric):
        name = conic_name(*region.form)
        return "No boundary." if name == "nothing" else f"The boundary is {with_article(name)}."
    if region.center is None or region.radius is None:
        return {
            "empty": f"The region is empty: everything is called {negative}.",
            "everything": f"The region is the whole plane: everything is called {positive}.",
            "half-space": "One side of a straight line.",
        }[region.kind]
    if region.radius == 0:
        return f"A single point, {vector(region.center, 3)}."
    side = "Inside" if region.kind == "ball" else "Outside"
    return f"{side} {'a circle' if region.scaling.stretch == 1 else 'an ellipse'}, {circle(region)}."


def prediction(who: str, region: Region | Quadric) -> str:
    """Such as "The SVM predicts blue inside a circle."."""
    if not region.weights[:-1].any():
        return constant_score(region.weights[-1])
    if isinstance(region, Quadric):
        name = conic_name(*region.form)
        return f"{who} has no boundary." if name == "nothing" else f"{who} draws {with_article(name)}."
    curve = "a circle" if region.scaling.stretch == 1 else "an ellipse"
    where = {
        "empty": "orange everywhere",
        "everything": "blue everywhere",
        "half-space": "blue on one side of a line",
        "ball": f"blue inside {curve}" if region.radius else "blue at a single point",
        "exterior": f"blue outside {curve}",
    }
    return f"{who} predicts {where[region.kind]}."


def errors_sentence(tally: Tally) -> str:
    return f"It makes {errors_phrase(tally)}." if len(tally.wrong) or tally.on_boundary else ""


def power_of_ten(power: int) -> str:
    return number(10.0**power) if -3 < power < 4 else f"10{str(power).translate(_RAISED)}"


def shifted(variable: str, by: float) -> str:
    """Such as "(x − 0.5)", or just "x"."""
    return f"({linear_form([1, -by], [variable, ''])})" if by else variable


def bracketed(value: float, digits: int = 4) -> str:
    """A number that may follow an operator."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def signed(value: float) -> str:
    return f"{('+' if value > 0 else '')}{number(value)}"


def percent(share: float) -> str:
    """Only all of something is 100%, and only none of it is 0%."""
    exact = share == 0 or share > 1 - 1e-9
    return f"{fixed(100 * share if exact else min(99.9, max(0.1, 100 * share)), 1)}%"


def _fraction(value: float) -> Fraction | None:
    """The simple fraction that a value is, but for rounding."""
    near = Fraction(value).limit_denominator(100) if abs(value) < 1e4 else None
    return near if near is not None and abs(near - value) <= 1e-10 * abs(value) else None


def exact(value: float, digits: int = 4) -> str:
    """Such as "2/5 = 0.4"."""
    return exact_vector([value], digits).replace("(", "").replace(")", "")


def exact_vector(values: Iterable[float], digits: int = 4) -> str:
    """Such as "(2/5, 4/5) = (0.4, 0.8)", or just the decimals where there are no simple fractions."""
    numbers = [float(value) for value in values]
    fractions = [near for value in numbers if (near := _fraction(value)) is not None]
    if len(fractions) < len(numbers) or all(near.denominator == 1 for near in fractions):
        return vector(numbers, digits)
    relation = "=" if all(1000 % near.denominator == 0 for near in fractions) else "≈"
    return f"({', '.join(map(str, fractions))}) {relation} {vector(numbers, digits)}".replace("-", "−")

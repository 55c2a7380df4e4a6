"""The one palette. A picture names colours by role, and the theme is chosen when it is sent."""


class Colour:
    def __init__(self, light: str, dark: str) -> None:
        self.light, self.dark = light, dark


POSITIVE = Colour("#1f6fe0", "#5aa2ff")
NEGATIVE = Colour("#ec7a08", "#ffa23e")
INK = Colour("#182033", "#eef2fa")
MUTED = Colour("#5b667c", "#9aa6bd")
FAINT = Colour("#b9c2d3", "#4a556d")
GRID = Colour("#e8ecf3", "#232b3c")
PAPER = Colour("#ffffff", "#151b28")
PLANE = Colour("#7a4fd8", "#b79bff")
ALARM = Colour("#d01f4e", "#ff6b8d")
GOOD = Colour("#0b7f5b", "#43d6a3")
ROSE = Colour("#c026a8", "#f584e2")
PALE = Colour("#8fb7f0", "#3a5f94"), Colour("#f6bd84", "#8a5f33")  # the classes, as shadows on the floor

# The stage paints points, axes and its own controls, and gets these as CSS variables.
STAGE_COLOURS = {
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "palePositive": PALE[0],
    "paleNegative": PALE[1],
    "ink": INK,
    "muted": MUTED,
    "faint": FAINT,
    "grid": GRID,
    "paper": PAPER,
    "plane": PLANE,
    "alarm": ALARM,
    "good": GOOD,
}
# Blue and orange are kept for the classes.
CASE_COLOURS = {"empty": FAINT, "everything": MUTED, "half-space": PLANE, "ball": GOOD, "exterior": ALARM}

"""The `hsviz` command."""

import argparse
import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn, cast

from hsviz import __version__
from hsviz.cli import fit, serve, site
from hsviz.data.points import MARKS, DecimalDoubt
from hsviz.geometry.lifts import LIFTS
from hsviz.limits import Refusal
from hsviz.state.settings import DataSettings

FIT_HELP = """examples:
  hsviz fit points.csv
  hsviz fit iris.xlsx --x "petal length" --y "petal width" --positive setosa --C inf
  hsviz fit points.csv --model perceptron --json --html run.html

The centre, the radius and the weights are in the file's own units. With the sphere lift, the score is
coef · (x, y, x² + y²) + intercept, and a point is in the positive class where that is at least 0.
With each column scaled, x² and y² have a weight each, and the circle is an ellipse.
The exit status is 0 for any fit, even of inseparable points, and 2 for bad input."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"hsviz: {fit.printable(message)}\n")


def _table_options(parser: _Parser) -> None:
    group = parser.add_argument_group("reading a table", "Whatever is not given is guessed.")
    for name, holds in ("x", "the first coordinate"), ("y", "the second coordinate"), ("label", "the class"):
        group.add_argument(
            f"--{name}", metavar="COL", help=f"the column of {holds}: its name, or its number from 1"
        )
    group.add_argument("--positive", metavar="VALUE", help="the positive class (default: the later of two)")
    group.add_argument("--negative", metavar="VALUE", help="the negative class (default: all the rest)")
    group.add_argument("--decimal", choices=MARKS, help="the decimal mark, where 1,234 leaves it in doubt")
    group.add_argument(
        "--scale",
        choices=["auto", "together", "each", "none"],
        default="auto",
        help="divide both columns by one spread, each by its own, or neither (default: each if one spreads "
        "over ten times as widely as the other, and else together; a linear SVM is not scaled)",
    )
    group.add_argument(
        "--sheet", metavar="NAME", help="the sheet of a workbook (default: the longest visible one)"
    )


def _fit_parser() -> _Parser:
    parser = _Parser(
        prog="hsviz fit",
        description="Fit a circle, a line or a conic between two classes of points in a table.",
        epilog=FIT_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="CSV or other text, xlsx, xls, ods, ARFF, libsvm or .mat"
    )
    parser.add_argument("--model", choices=fit.FITTED, default="svm", help="the learner (default: svm)")
    parser.add_argument(
        "--lift",
        choices=LIFTS,
        default=DataSettings().lift,
        help="none gives a line, sphere a circle, quadratic a conic (default: %(default)s)",
    )
    parser.add_argument(
        "--C",
        metavar="X",
        type=float,
        help=f"the price of errors; inf is the hard margin, or no penalty (default: {fit.DEFAULT_C:g})",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--html", metavar="OUT", type=Path, help="also save the run as a page that plays offline"
    )
    _table_options(parser)
    parser.set_defaults(command=fit.fit)
    return parser


def _site_parser() -> _Parser:
    parser = _Parser(
        prog="hsviz site",
        description="Write the whole app as a folder for any static host. It needs npm.",
    )
    parser.add_argument("out", metavar="OUT", type=Path, help="a new folder, or one that this command wrote")
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help="a table or a scene file to open")
    parser.add_argument("--lessons", metavar="FOLDER", type=Path, help="a folder of your own lessons")
    _table_options(parser)
    parser.set_defaults(command=site.site)
    return parser


def _mark_parser() -> _Parser:
    from hsviz.cli.mark import mark

    parser = _Parser(
        prog="hsviz mark", description="Mark the hand-ins of a homework, and write a table of marks."
    )
    parser.add_argument(
        "lesson", metavar="LESSON.md", type=Path, help="the homework's file, under its own name"
    )
    parser.add_argument(
        "handins", metavar="HANDINS", type=Path, help="a folder or a zip of the students' files"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        default="marks.csv",
        help="the table (default: %(default)s)",
    )
    parser.add_argument("--show", metavar="ID", help="only print a link to each attempt of this student")
    parser.add_argument(
        "--address",
        metavar="URL",
        default=f"http://127.0.0.1:{serve.PORTS[0]}",
        help="where the homework is served, for those links (default: %(default)s)",
    )
    parser.set_defaults(command=mark)
    return parser


def _figure_parser() -> _Parser:
    from hsviz.cli.figure import figure
    from hsviz.exchange.printing.style import SIZES, VIEWS, Style

    parser = _Parser(prog="hsviz figure", description="Write a scene as a figure for a slide or for print.")
    parser.add_argument("scene", metavar="SCENE", help="a link from Share, in quotes, or a scene file")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        required=True,
        help="a name that ends in .svg, .pdf, .png or .gif",
    )
    parser.add_argument(
        "--view",
        type=str.lower,
        choices=VIEWS,
        default=Style.view,
        help="(default: %(default)s, where the topic has two)",
    )
    parser.add_argument(
        "--steps", action="store_true", help="the run or the story: a page for each step, or a GIF"
    )
    parser.add_argument(
        "--size",
        default=Style.size,
        help=f"{', '.join(SIZES)}, or centimetres such as 12x8 (default: %(default)s)",
    )
    parser.add_argument("--names", action="store_true", help="name the points")
    parser.add_argument("--equation", action="store_true", help="write the score under the figure")
    parser.add_argument(
        "--hide-answer", action="store_true", help="draw only the question, for a problem sheet"
    )
    parser.add_argument(
        "--lessons", metavar="FOLDER", type=Path, help="your own lessons, if the link leads to one"
    )
    parser.set_defaults(command=figure)
    return parser


COMMANDS = {"fit": _fit_parser, "site": _site_parser, "figure": _figure_parser, "mark": _mark_parser}


def _serve_parser() -> _Parser:
    parser = _Parser(
        prog="hsviz",
        description="Serve hsviz, a lab for decision regions, and open it.",
        epilog="The other commands are site, fit, figure and mark. Each has --help.",
    )
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help="a table or a scene file to open")
    parser.add_argument(
        "--host",
        nargs="?",
        default="127.0.0.1",
        const="0.0.0.0",
        help="the address to listen on (default: %(default)s); by itself, serve a class on every network",
    )
    parser.add_argument(
        "--port", type=int, help=f"the port (default: the first free one from {serve.PORTS[0]})"
    )
    parser.add_argument(
        "--base-path", metavar="PATH", default="", help="serve under a sub-path, behind a proxy"
    )
    parser.add_argument(
        "--allow-host",
        metavar="NAME",
        action="append",
        default=[],
        help="also answer to this name, as a proxy passes it on; it may be given more than once",
    )
    parser.add_argument("--lessons", metavar="FOLDER", type=Path, help="a folder of your own lessons")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=f"hsviz {__version__}")
    _table_options(parser)
    parser.set_defaults(command=serve.serve)
    return parser


def main() -> None:
    for stream in sys.stdout, sys.stderr:  # a pipe on Windows could not otherwise take −, √ or the QR code
        cast(TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="replace")
    named = next(iter(sys.argv[1:]), "") in COMMANDS
    parser = COMMANDS[sys.argv[1]]() if named else _serve_parser()
    options = parser.parse_intermixed_args(sys.argv[1 + named :])
    try:
        options.command(options)
    except Refusal as refusal:
        parser.error(str(refusal) + (" Use --decimal." if isinstance(refusal, DecimalDoubt) else ""))
    except BrokenPipeError:  # as under `head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)

"""Exhibits, printed."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from planner.cli.kit import output
from planner.common.figures import Money
from planner.reports import sketch
from planner.reports.exhibits import Bars, Exhibit, Grid, KeyFigures, Plot, Remarks, Verdict

_COLOURS = ("cyan", "yellow", "magenta", "green")
_PLOT_ROWS = 8


def show(exhibits: Iterable[Exhibit], money: Money) -> None:
    width = min(Console().width, 100) - 2
    for exhibit in exhibits:
        match exhibit:
            case Verdict():
                output.say(exhibit.text, style="bold")
                output.say(*exhibit.warnings, style="yellow")
            case KeyFigures():
                output.say("")
                output.table([(k.label, k.value, k.note) for k in exhibit.figures], "<><")
            case Remarks():
                output.section(exhibit.title, exhibit.points)
            case Grid():
                _heading(exhibit)
                header, *rows = exhibit.fitted(width)
                output.table(rows, "".join(side for _, side in exhibit.columns(width)), header)
            case Plot():
                _heading(exhibit)
                _draw(sketch.plot(exhibit, money, min(width, 72), _PLOT_ROWS))
            case Bars():
                _heading(exhibit)
                _draw(sketch.bars(exhibit, width))


def answer(exhibits: Iterable[Exhibit]) -> dict[str, object]:
    """A page's verdict and its warnings, for JSON."""
    verdict = next(each for each in exhibits if isinstance(each, Verdict))
    return {"verdict": verdict.text, "warnings": verdict.warnings}


def _heading(exhibit: Grid | Plot | Bars) -> None:
    output.say("", *filter(None, [exhibit.title]), style="bold")
    output.say(*filter(None, [exhibit.note]), style="dim")


def _draw(rows: list[list[sketch.Stroke]]) -> None:
    for row in rows:
        parts = [(t, "" if n == sketch.AXIS else _COLOURS[n % len(_COLOURS)]) for t, n in row]
        line = Text.assemble("  ", *parts)
        line.rstrip()
        Console().print(line, soft_wrap=True)

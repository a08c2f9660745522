"""Exhibits, printed."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from planner.cli.kit import output
from planner.common.figures import Money
from planner.reports import sketch
from planner.reports.exhibits import (
    Bars,
    Chart,
    Exhibit,
    Grid,
    KeyFigures,
    Remarks,
    Section,
    Verdict,
    in_turn,
)
from planner.reports.sketch import Ink

_STYLES = {
    Ink.MAIN: "cyan",
    Ink.MAIN_FAINT: "dim cyan",
    Ink.LOSS: "red",
    Ink.LOSS_FAINT: "dim red",
    Ink.SECOND: "yellow",
    Ink.THIRD: "magenta",
}
_CHART_WIDTH, _CHART_ROWS = 76, 7


def show(exhibits: Iterable[Exhibit], money: Money) -> None:
    width = min(Console().width, 100) - 2
    for exhibit in in_turn(exhibits):
        match exhibit:
            case Verdict():
                output.say(exhibit.text, style="bold")
                output.say(*exhibit.warnings, style="yellow")
            case KeyFigures():
                output.say("")
                output.table([(k.label, k.value, k.note) for k in exhibit.figures], "<><")
            case Remarks():
                output.section(exhibit.title, exhibit.points)
            case Section():
                output.say("", exhibit.title.upper(), style="bold")
                output.say(*filter(None, [exhibit.lede]))
            case Grid():
                _heading(exhibit)
                header, rows, alignment = sketch.table(exhibit, width)
                output.table(rows, alignment, header)
            case _:
                _heading(exhibit)
                room = width if isinstance(exhibit, Bars) else min(width, _CHART_WIDTH)
                _draw(sketch.draw(exhibit, money, room, _CHART_ROWS))


def answer(exhibits: Iterable[Exhibit]) -> dict[str, object]:
    """A page's verdict and its warnings, for JSON."""
    verdict = next(each for each in exhibits if isinstance(each, Verdict))
    return {"verdict": verdict.text, "warnings": verdict.warnings}


def _heading(exhibit: Grid | Chart | Bars) -> None:
    output.say("", *filter(None, [exhibit.title]), style="bold")
    output.say(*filter(None, [exhibit.note]), style="dim")


def _draw(rows: sketch.Rows) -> None:
    for row in rows:
        line = Text.assemble("  ", *((text, _STYLES.get(ink, "")) for text, ink in row))
        line.rstrip()
        Console().print(line, soft_wrap=True)

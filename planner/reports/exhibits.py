"""Results put into words, tables and charts, for the app, the commands and the PDF to lay out."""

from dataclasses import dataclass
from enum import Enum, auto

from planner.common import figures
from planner.common.figures import Money

SHADES = ("░", "▒", "▓", "█")
"""From faint to strong. A grid's cell may end in one, which the PDF turns into a tint."""


class Unit(Enum):
    NUMBER = auto()
    SHARE = auto()
    MONEY = auto()

    def short(self, value: float, money: Money) -> str:
        if self is Unit.MONEY:
            return money.short(value)
        text = (
            f"{figures.number(value * 100, '.3g')}%" if self is Unit.SHARE else figures.short(value)
        )
        return text.replace("-", "−")


@dataclass(frozen=True)
class Verdict:
    """The answer, in a sentence or two."""

    text: str
    warnings: tuple[str, ...] = ()
    loss: bool = False


@dataclass(frozen=True)
class KeyFigure:
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class KeyFigures:
    figures: tuple[KeyFigure, ...]


@dataclass(frozen=True)
class Remarks:
    title: str
    points: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    title: str
    rows: tuple[tuple[str, ...], ...]
    """The first is the header."""
    note: str = ""
    alignment: str = "<"
    """A < or > for each column; any further columns go right."""
    spare: tuple[int, ...] = ()
    """The columns to drop, in this order, where the page is narrow."""

    def columns(self, width: int) -> list[tuple[int, str]]:
        """The place and side of each column that is kept on a page of so many characters."""
        places = range(len(self.rows[0]))
        widths = {place: max(len(row[place]) for row in self.rows) + 2 for place in places}
        for place in self.spare:
            if sum(widths.values()) - 2 > width:
                widths.pop(place, None)
        return [(place, self.alignment[place : place + 1] or ">") for place in widths]

    def fitted(self, width: int) -> list[list[str]]:
        kept = self.columns(width)
        return [[row[place] for place, _ in kept] for row in self.rows]


@dataclass(frozen=True)
class Line:
    name: str
    points: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Plot:
    title: str
    lines: tuple[Line, ...]
    """The first is the subject; the rest are there to compare it with."""
    note: str = ""
    across: Unit = Unit.SHARE
    up: Unit = Unit.SHARE


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | None
    """None where there is too little to say."""
    text: str
    """The value in words, with its interval if it has one."""
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Bars:
    """Labelled bars from zero, one below the other."""

    title: str
    bars: tuple[Bar, ...]
    note: str = ""


Exhibit = Verdict | KeyFigures | Remarks | Grid | Plot | Bars

"""Results put into words, tables and charts, for the app, the commands and the PDF to lay out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from planner.common import figures
from planner.common.figures import Money

Point = tuple[float, float]
Span = tuple[float, float]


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


class Tone(Enum):
    PLAIN = auto()
    STRONG = auto()
    FAINT = auto()
    GAIN = auto()
    LOSS = auto()

    def unless_loss(self, amount: float) -> Tone:
        return Tone.LOSS if round(amount, 6) < 0 else self


@dataclass(frozen=True)
class Verdict:
    """The answer, in a sentence or two."""

    text: str
    warnings: tuple[str, ...] = ()
    loss: bool = False
    label: str = "The answer"


@dataclass(frozen=True)
class KeyFigure:
    label: str
    value: str
    note: str = ""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class KeyFigures:
    figures: tuple[KeyFigure, ...]
    title: str = ""
    caveat: str = ""
    """With the title, shown only on paper."""


class Arrangement(Enum):
    """How remarks are set on paper. A terminal has only bullets."""

    BULLETS = auto()
    COLUMNS = auto()
    PANEL = auto()
    CAUTION = auto()


@dataclass(frozen=True)
class Remarks:
    title: str
    points: Sequence[str]
    arrangement: Arrangement = Arrangement.BULLETS


@dataclass(frozen=True)
class Steps:
    """What is done in turn, each with its name."""

    steps: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Cell:
    text: str = ""
    tone: Tone = Tone.PLAIN
    gloss: str = ""
    """Small print under the text, shown only on paper."""
    warning: str = ""
    heat: float | None = None
    """From 0 to 1: how strongly it is shaded."""
    bar: Span | None = None
    """In place of text, a bar over this stretch of the column, from 0 to 1."""


@dataclass(frozen=True)
class Grid:
    title: str
    rows: Sequence[Sequence[str | Cell]]
    """The first is the header, which is left out if it is blank."""
    note: str = ""
    alignment: str = "<"
    """A < or > for each column; any further columns go right."""
    spare: Sequence[int] = ()
    """The columns to drop, in this order, where the page is narrow."""
    marked: int = 0
    """A row to stand out."""

    def cells(self) -> list[list[Cell]]:
        return [[Cell(c) if isinstance(c, str) else c for c in row] for row in self.rows]

    def side(self, column: int) -> str:
        return self.alignment[column : column + 1] or ">"


@dataclass(frozen=True)
class Marker:
    """A labelled point of a chart."""

    point: Point
    label: str
    notes: tuple[str, ...] = ()
    tone: Tone = Tone.FAINT
    span: Span | None = None
    """The range around its value."""


@dataclass(frozen=True)
class Line:
    name: str
    points: tuple[Point, ...]
    named_at: Point | None = None


@dataclass(frozen=True)
class Plot:
    title: str
    lines: tuple[Line, ...]
    """The first is the subject; the rest are there to compare it with."""
    note: str = ""
    across: Unit = Unit.SHARE
    up: Unit = Unit.SHARE
    axis: str = ""
    """What goes across."""
    shaded: float = 0
    """How far across a band reaches, behind the lines."""


@dataclass(frozen=True)
class Curve:
    """Money gained or lost by how many are taken, with the part that was chosen marked."""

    title: str
    points: Sequence[Point]
    chosen: Marker
    others: Sequence[Marker] = ()
    note: str = ""
    axis: str = ""


@dataclass(frozen=True)
class Histogram:
    """Of amounts of money: `shares[i]` of them lie in `edges[i]` to `edges[i + 1]`."""

    title: str
    edges: Sequence[float]
    shares: Sequence[float]
    expected: Marker
    """Only its place across counts."""
    note: str = ""
    axis: str = ""
    loss_label: str = ""
    peak_label: str = ""


@dataclass(frozen=True)
class Timeline:
    """A column of money for each period."""

    title: str
    periods: Sequence[tuple[str, float]]
    note: str = ""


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


@dataclass(frozen=True)
class Beside:
    """Side by side on paper, and one below the other in a terminal."""

    exhibits: Sequence[Exhibit]
    shares: Sequence[int] = (1, 1)


@dataclass(frozen=True)
class Section:
    title: str
    exhibits: Sequence[Exhibit]
    lede: str = ""


Chart = Plot | Curve | Histogram | Timeline
Exhibit = Verdict | KeyFigures | Remarks | Steps | Grid | Bars | Chart | Beside | Section


@dataclass(frozen=True)
class Report:
    """Exhibits under a heading. Those before the first section have page one to themselves."""

    title: str
    kind: str
    """Such as “Comparison”; at the top right."""
    status: str
    """Under the kind, and in each page's footer."""
    exhibits: Sequence[Exhibit]
    money: Money
    subject: str = ""
    """A line under the title."""
    facts: Sequence[str] = ()
    """Small print under that."""
    footnote: str = ""
    """Follows the status in the footer."""
    appendix: Report | None = None


def in_turn(
    exhibits: Iterable[Exhibit],
) -> Iterator[Verdict | KeyFigures | Remarks | Grid | Bars | Chart | Section]:
    """For a terminal: a section, which stands for its heading, and then what it holds."""
    for exhibit in exhibits:
        if isinstance(exhibit, Steps):
            yield Remarks("", [f"{name}: {words}" for name, words in exhibit.steps])
        elif not isinstance(exhibit, Beside):
            yield exhibit
        if isinstance(exhibit, Beside | Section):
            yield from in_turn(exhibit.exhibits)

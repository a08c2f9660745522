"""A scrolling page of exhibits."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult, RenderResult
from textual.binding import Binding
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from planner.common.figures import Money
from planner.reports import sketch
from planner.reports.exhibits import Bars, Exhibit, Grid, KeyFigures, Plot, Remarks, Verdict
from planner.ui.kit.blocks import Figures, Heading, Points, Prose, Tiles
from planner.ui.kit.option_names import in_app_words
from planner.ui.kit.text import lines

_STYLES = ("$primary", "$accent", "$secondary", "$success")

PAGE_KEYS = (
    Binding("pagedown", "turn(1)", "More", priority=True),
    Binding("pageup", "turn(-1)", show=False, priority=True),
)
"""For whatever has an `action_turn`, so that its page turns wherever the focus is."""


class Sketch(Widget):
    DEFAULT_CSS = "Sketch { height: auto; }"

    def __init__(self, exhibit: Plot | Bars, money: Money) -> None:
        super().__init__()
        self._exhibit, self._money = exhibit, money

    def on_resize(self) -> None:
        self.refresh(layout=True)

    def render(self) -> RenderResult:
        width = self.size.width or 60
        if isinstance(self._exhibit, Bars):
            rows = sketch.bars(self._exhibit, width)
        else:
            height = 10 if self.screen.has_class("-tall") else 7
            rows = sketch.plot(self._exhibit, self._money, min(width, 84), height)
        return lines(
            Content.assemble(
                *(t if n == sketch.AXIS else (t, _STYLES[n % len(_STYLES)]) for t, n in row)
            )
            for row in rows
        )


class ExhibitStack(VerticalGroup):
    DEFAULT_CSS = """
    ExhibitStack {
        Tiles, Heading, Points, .untitled { margin-top: 1; }
        .verdict { text-style: bold; }
        .warning { color: $text-warning; }
        .note { color: $text-muted; }
    }
    """

    def __init__(self, exhibits: Sequence[Exhibit] = (), money: Money | None = None) -> None:
        super().__init__()
        self.exhibits, self.money = exhibits, money or Money()

    def show(self, exhibits: Sequence[Exhibit], money: Money) -> None:
        if (exhibits, money) != (self.exhibits, self.money):
            self.exhibits, self.money = exhibits, money
            self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        for exhibit in self.exhibits:
            yield from widgets(exhibit, self.money)


class Exhibits(VerticalScroll):
    DEFAULT_CSS = """
    Exhibits { padding-left: 1; scrollbar-gutter: stable; }
    Exhibits > ExhibitStack { margin-right: 1; }
    """

    def __init__(self, exhibits: Sequence[Exhibit] = (), money: Money | None = None) -> None:
        self.stack = ExhibitStack(exhibits, money)
        super().__init__(self.stack)

    @property
    def exhibits(self) -> Sequence[Exhibit]:
        return self.stack.exhibits

    def show(self, exhibits: Sequence[Exhibit], money: Money) -> None:
        if exhibits != self.exhibits:
            self.scroll_home(animate=False)
        self.stack.show(exhibits, money)

    def say(self, message: str) -> None:
        self.show([Verdict(message)], self.stack.money)

    def turn(self, pages: int) -> None:
        self.scroll_relative(y=pages * (self.size.height - 2), animate=False)


def widgets(exhibit: Exhibit, money: Money) -> Iterator[Widget]:
    match exhibit:
        case Verdict():
            yield Prose(exhibit.text, classes="verdict")
            yield Prose(*map(in_app_words, exhibit.warnings), classes="warning")
        case KeyFigures():
            yield Tiles((key.label, key.value, key.note) for key in exhibit.figures)
        case Remarks():
            yield Points(exhibit.title, exhibit.points)
        case _:
            if exhibit.title:
                yield Heading(exhibit.title)
            yield Prose(exhibit.note, classes="note")
            if isinstance(exhibit, Grid):
                table = Figures(exhibit.alignment, exhibit.rows, exhibit.spare)
                yield table.set_class(not exhibit.title, "untitled")
            else:
                yield Sketch(exhibit, money)

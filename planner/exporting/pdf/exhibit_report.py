"""Any exhibits as a PDF."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import assert_never

from planner.common.figures import Money
from planner.exporting.pdf import parts, theme
from planner.exporting.pdf.document import Document, RenderedPdf
from planner.exporting.pdf.exhibit_plot import line_chart
from planner.exporting.pdf.exhibit_tables import bar_rows, grid_rows, remark_rows
from planner.exporting.pdf.flow import Run
from planner.exporting.pdf.layout import Block, Gap, Stack, grid
from planner.exporting.pdf.typefaces import unprintable
from planner.exporting.report import Letterhead, Paper
from planner.reports.exhibits import SHADES, Bars, Exhibit, Grid, KeyFigures, Plot, Remarks, Verdict


@dataclass(frozen=True)
class Heading:
    title: str
    kind: str
    """Such as “Comparison”; set above the title."""
    subject: str = ""
    """A line under the title."""
    facts: tuple[str, ...] = ()
    """Small print under that."""
    status: str = ""
    """At the top right, and in each page's footer."""


def render_exhibits(
    shop: Letterhead, heading: Heading, exhibits: Sequence[Exhibit], money: Money, paper: Paper
) -> RenderedPdf:
    masthead = parts.masthead(
        shop, heading.kind, heading.status, heading.title, heading.subject, heading.facts
    )
    document = Document(
        title=heading.title,
        author=shop.name,
        names=(heading.title, *filter(None, [shop.name])),
        status=heading.status or heading.kind,
        front=None,
        sections=(),
        flowing=[masthead, *exhibit_blocks(exhibits, money)],
    )
    typed = (shop.name, *_texts(astuple(heading)), exhibit_text(exhibits), money.currency)
    return RenderedPdf(document.render(paper), unprintable(" ".join(typed)))


def exhibit_blocks(exhibits: Sequence[Exhibit], money: Money) -> list[Block]:
    """For a `Document`'s `flowing`, where long ones break across pages, or for any `Stack`."""
    blocks = (_block(exhibit, money) for exhibit in exhibits)
    return [block for block in blocks if block]


def exhibit_text(exhibits: Sequence[Exhibit]) -> str:
    """All their words, to check with `unprintable`."""
    texts = _texts(tuple(map(astuple, exhibits)))
    return " ".join(text.rstrip("".join(SHADES)) for text in texts)


def _block(exhibit: Exhibit, money: Money) -> Block | None:
    match exhibit:
        case Verdict():
            colours = (
                (theme.LOSS, theme.LOSS_WASH) if exhibit.loss else (theme.TEAL, theme.TEAL_WASH)
            )
            answer = parts.statement("THE ANSWER", exhibit.text, *colours)
            return Stack(answer, *parts.cautions(exhibit.warnings))
        case KeyFigures():
            return _tiles(exhibit) if exhibit.figures else None
        case Remarks():
            return remark_rows(exhibit) if exhibit.points else None
        case Grid():
            return grid_rows(exhibit)
        case Plot():
            return line_chart(exhibit, money)
        case Bars():
            return bar_rows(exhibit) if exhibit.bars else None
        case _:
            assert_never(exhibit)


def _tiles(exhibit: KeyFigures) -> Block:
    tiles = [parts.tile(figure) for figure in exhibit.figures]
    across = {2: 2, 4: 4, 7: 4, 8: 4}.get(len(tiles), 3)

    def build(rows: range) -> Block:
        return grid(tiles[rows.start * across : rows.stop * across], across, Gap(10))

    return Run(range(len(tiles[::across])), build)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _texts(part)

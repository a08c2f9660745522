"""Blocks onto numbered pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from planner.exporting.pdf import theme
from planner.exporting.pdf.flow import flow
from planner.exporting.pdf.layout import Block, Box
from planner.exporting.pdf.sections import Section, paginate
from planner.exporting.pdf.text import RIGHT, shortened, text_width, write
from planner.exporting.pdf.typefaces import main_font
from planner.exporting.report import Paper

_SIZES = {Paper.A4: A4, Paper.LETTER: LETTER}
_SIDE, _TOP, _BOTTOM, _FOOTER = 50.0, 46.0, 58.0, 30.0


@dataclass(frozen=True)
class RenderedPdf:
    content: bytes
    unprintable: str
    """The distinct characters of users' text that no font could print; normally empty."""


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    names: tuple[str, ...]
    """For the footer, where they are cut short if they must be."""
    status: str
    """Follows the names, in full."""
    front: Block | None
    """Has page one to itself."""
    sections: Sequence[Section]
    flowing: Sequence[Block] = ()
    """These start a page after the sections, and run on over as many as they need."""

    def render(self, paper: Paper) -> bytes:
        size = _SIZES[paper]
        frame = Box(0, 0, *size).inset(_SIDE, _BOTTOM, _SIDE, _TOP)
        content = BytesIO()
        canvas = Canvas(
            content,
            size,
            # The stubs take the font's name for a number.
            initialFontName=main_font(),  # type: ignore[arg-type]
            lang="en",
        )
        canvas.setTitle(self.title)
        canvas.setAuthor(self.author)
        canvas.setSubject(self.status)
        canvas.setCreator("Campaign Planner")
        front = [self.front] if self.front else []
        pages = [*front, *paginate(self.sections, frame), *flow(self.flowing, frame)]
        for number, page in enumerate(pages, 1):
            _draw_to_fit(canvas, page, frame)
            self._footer(canvas, frame, f"Page {number} of {len(pages)}")
            canvas.showPage()
        canvas.save()
        return content.getvalue()

    def _footer(self, canvas: Canvas, frame: Box, folio: str) -> None:
        style = theme.SMALL
        room = frame.width - text_width(self.status + folio, style) - 50
        names = [shortened(name, style, room / len(self.names)) for name in self.names]
        Box(frame.left, _FOOTER + 12, frame.width, 0.6).fill(canvas, theme.HAIRLINE)
        write(canvas, " · ".join([*names, self.status]), style, frame.left, _FOOTER)
        write(canvas, folio, style, frame.right, _FOOTER, RIGHT)


def _draw_to_fit(canvas: Canvas, page: Block, frame: Box) -> None:
    """A page with too much on it is set smaller, to the same margins."""
    scale = 1.0
    while page.height(frame.width / scale) * scale > frame.height:
        scale *= 0.98
    canvas.saveState()
    canvas.translate(frame.left, frame.bottom)
    canvas.scale(scale, scale)
    page.draw(canvas, Box(0, 0, frame.width / scale, frame.height / scale))
    canvas.restoreState()

"""The colours, type and spacing of every report. Lengths are in points."""

from dataclasses import dataclass, replace
from typing import Self

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER

from planner.exporting.report import Paper
from planner.reports.exhibits import Tone

INK = HexColor("#1B2A2E")
MUTED = HexColor("#5C6B70")
GREY = HexColor("#A9B5B8")
HAIRLINE = HexColor("#DCE2E3")
GRID = Color(0.1, 0.2, 0.2, alpha=0.13)
WHITE = HexColor("#FFFFFF")
TEAL = HexColor("#0B5B5F")
TEAL_SOFT = HexColor("#7DB5B3")
TEAL_WASH = HexColor("#E9F3F2")
LOSS = HexColor("#A8481F")
LOSS_SOFT = HexColor("#E3A27F")
LOSS_WASH = HexColor("#FBF0E8")
HEAT = tuple(map(HexColor, ("#EEF6F5", "#D3E7E6", "#AED2D0", "#84BAB8")))
INKS = {Tone.PLAIN: INK, Tone.STRONG: INK, Tone.FAINT: MUTED, Tone.GAIN: TEAL, Tone.LOSS: LOSS}

PAGE_SIZES = {Paper.A4: A4, Paper.LETTER: LETTER}
GUTTER, BEFORE_SECTION = 22.0, 26.0


@dataclass(frozen=True)
class Style:
    size: float
    colour: Color = INK
    bold: bool = False
    spacing: float = 1.42
    """The height of a line, as a multiple of the size."""

    @property
    def leading(self) -> float:
        return self.size * self.spacing

    def coloured(self, colour: Color) -> Self:
        return replace(self, colour=colour)

    def strong(self) -> Self:
        return replace(self, bold=True)

    def toned(self, tone: Tone) -> Self:
        return replace(self, colour=INKS[tone], bold=self.bold or tone is Tone.STRONG)

    def scaled(self, factor: float) -> Self:
        return replace(self, size=self.size * factor)


TITLE = Style(28, bold=True, spacing=1.18)
SECTION = Style(19, TEAL, bold=True, spacing=1.25)
FIGURE = Style(20, bold=True, spacing=1.3)
STATEMENT = Style(16, WHITE, spacing=1.32)
SHOP = Style(13, bold=True, spacing=1.15)
LEDE = Style(11)
HEADING = Style(11, bold=True)
BODY = Style(9)
NOTE = Style(8.5, MUTED)
LABEL = Style(8.5, bold=True, spacing=1.3)
SMALL = Style(7.5, MUTED, spacing=1.35)
EYEBROW = Style(7.5, MUTED, bold=True)

"""The app under NO_COLOR, in the terminal's own two colours.

Textual would paint it in greys. Here, how far a colour stands out from the dark theme's
background decides the emphasis that replaces it, so no widget needs a second style.
"""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from planner.ui.theme import DARK

_PAGE = Color.parse(str(DARK.background)).brightness
# Steps in brightness, of which black to white is 1.
_CURSOR, _FOCUS, _LEGIBLE = 0.36, 0.125, 0.4


class _NoColour(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [self._plain(segment) for segment in segments]

    def _plain(self, segment: Segment) -> Segment:
        if segment.style is None:
            return segment
        style = _emphasis(segment.style)
        # Not every terminal can dim, and a chart's two parts must differ in all.
        text = segment.text.replace("█", "░") if style.dim else segment.text
        return Segment(text, style, segment.control)


NO_COLOUR = _NoColour()


@lru_cache(1024)
def _emphasis(style: Style) -> Style:
    ground, ink = _brightness(style.bgcolor), _brightness(style.color)
    plain = style + Style(color="default", bgcolor="default")
    if ground is None:
        return plain
    if ground - _PAGE > _CURSOR:
        return plain + Style(reverse=True)
    if ground - _PAGE > _FOCUS:
        return plain + Style(underline=True)
    return plain + Style(dim=True) if ink is not None and abs(ink - ground) < _LEGIBLE else plain


def _brightness(colour: RichColor | None) -> float | None:
    return None if colour is None or colour.is_default else Color.from_rich_color(colour).brightness

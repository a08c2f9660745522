"""Text for the screen. Nothing here is read as markup, so users' words stay as they typed them."""

from collections.abc import Iterable

from textual.content import Content

from planner.common.figures import printable

MUTED = "$foreground 72%"
FIGURE = "bold $text-accent"
HEADING = "bold $text-primary"
WARNING = "$text-warning"


def plain(text: str, style: str = "") -> Content:
    return Content.styled(printable(text), style) if style else Content(printable(text))


def lines(parts: Iterable[str | Content], gap: int = 0) -> Content:
    """One below the other, with `gap` empty lines between."""
    contents = [part if isinstance(part, Content) else plain(part) for part in parts]
    return Content("\n" * (gap + 1)).join(contents)

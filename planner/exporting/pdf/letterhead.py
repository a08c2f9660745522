"""The top of a report: the shop's logo and name, and what kind of report it is."""

from io import BytesIO

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from planner.common.errors import WorkspaceError
from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Box
from planner.exporting.pdf.text import RIGHT, Text, text_width, write
from planner.exporting.report import Letterhead

_LOGO_WIDTH, _LOGO_HEIGHT, _BESIDE_LOGO = 150.0, 34.0, 10.0
_OPTICAL_RISE = 1.2
_KIND = theme.NOTE.strong().coloured(theme.TEAL)


class LetterheadBand(Block):
    def __init__(self, shop: Letterhead, kind: str, status: str) -> None:
        self.name = Text(shop.name, theme.SHOP, lines=2)
        self.logo = _opened(shop.logo) if shop.logo else None
        self.kind, self.status = kind, status

    def height(self, width: float) -> float:
        return _LOGO_HEIGHT if self.logo else 2 * _KIND.leading

    def draw(self, canvas: Canvas, box: Box) -> None:
        middle, left = box.bottom + box.height / 2, box.left
        if self.logo:
            scale = min(_LOGO_WIDTH / self.logo.width, _LOGO_HEIGHT / self.logo.height)
            width, height = self.logo.width * scale, self.logo.height * scale
            canvas.drawImage(ImageReader(self.logo), left, middle - height / 2, width, height)
            left += width + _BESIDE_LOGO
        write(canvas, self.kind, _KIND, box.right, middle + 3, RIGHT)
        write(canvas, self.status, theme.NOTE, box.right, middle + 3 - _KIND.leading, RIGHT)
        taken = max(text_width(self.kind, _KIND), text_width(self.status, theme.NOTE))
        room = box.right - taken - theme.GUTTER - left
        height = self.name.height(room)
        self.name.draw(canvas, Box(left, middle - height / 2 + _OPTICAL_RISE, room, height))


def _opened(png: bytes) -> Image.Image:
    try:
        return Image.open(BytesIO(png), formats=("PNG",)).convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise WorkspaceError(
            "The shop's logo is damaged. Set it again with `planner shop --logo FILE`, or remove "
            "it with --remove-logo."
        ) from error

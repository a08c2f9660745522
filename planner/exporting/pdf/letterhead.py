"""The top of a report: the shop's logo and name, what kind of report it is, and its title."""

from io import BytesIO

import PIL.Image
from reportlab.platypus import Image, Spacer, Table

from planner.common.errors import WorkspaceError
from planner.exporting.pdf import blocks, theme
from planner.exporting.pdf.blocks import EVERY_CELL, Stack
from planner.exporting.pdf.text import RIGHT, OneLine, paragraph, text_width, within_lines
from planner.exporting.report import LOGO, REMOVE_LOGO, Letterhead
from planner.reports.exhibits import Report

_LOGO_WIDTH, _LOGO_HEIGHT, _BESIDE_LOGO = 150.0, 34.0, 10.0
_KIND = theme.NOTE.strong().coloured(theme.TEAL)


def masthead(shop: Letterhead, report: Report, width: float) -> Stack:
    logo = [_logo(shop.logo)] if shop.logo else []
    left = sum(image.drawWidth + _BESIDE_LOGO for image in logo)
    right = (
        max(text_width(report.kind, _KIND), text_width(report.status, theme.NOTE)) + theme.GUTTER
    )
    name = within_lines(shop.name, theme.SHOP, width - left - right, 2)
    kind = [OneLine(report.kind, _KIND, RIGHT), OneLine(report.status, theme.NOTE, RIGHT)]
    style = [
        *blocks.padding(0, 0, 6),
        ("VALIGN", *EVERY_CELL, "MIDDLE"),
        ("LINEBELOW", *EVERY_CELL, 1.2, theme.TEAL, "butt"),
    ]
    return [
        Table([[logo, name, kind]], [left, width - left - right, right], style=style),
        Spacer(0, 12),
        within_lines(report.title, theme.TITLE, width, 1),
        Spacer(0, 4),
        paragraph(report.subject),
        paragraph(" · ".join(report.facts), theme.NOTE),
    ]


def _logo(png: bytes) -> Image:
    try:
        picture = PIL.Image.open(BytesIO(png), formats=("PNG",)).convert("RGB")
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError) as error:
        raise WorkspaceError(
            "The shop's logo is damaged. In `planner shop`, or Your shop in the app, set it again "
            f"with {LOGO}, or use {REMOVE_LOGO}.",
            LOGO.key,
        ) from error
    scale = min(_LOGO_WIDTH / picture.width, _LOGO_HEIGHT / picture.height)
    return Image(BytesIO(png), picture.width * scale, picture.height * scale)

"""Which font prints which character. ReportLab has no fallback of its own: it prints a box."""

import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from planner.common.notation import UNBROKEN_SPACE

STAND_IN = "[?]"

_FOLDER = Path(__file__).parent / "fonts"
# Supplied by the PDF viewer, not embedded. Each covers its country's legacy encoding.
_EAST_ASIAN = {"HeiseiKakuGo-W5": "cp932", "STSong-Light": "gbk", "HYGothic-Medium": "cp949"}


class FontRun(NamedTuple):
    font: str
    text: str


def main_font(bold: bool = False) -> str:
    return str(_fira(bold).fontName)


def runs(text: str, bold: bool) -> list[FontRun]:
    """The text by font, with `STAND_IN` for each stretch that none can print."""
    if text and _plain(text):
        return [FontRun(main_font(bold), text)]
    return [
        FontRun(font, "".join(letter for letter, _ in letters))
        if font
        else FontRun(main_font(bold), STAND_IN)
        for font, letters in groupby(_with_fonts(text, bold), key=lambda pair: pair[1])
    ]


def unprintable(text: str) -> str:
    """The distinct characters that `runs` replaces, in order of appearance."""
    if _plain(text):
        return ""
    return "".join({letter: None for letter, font in _with_fonts(text, False) if not font})


def _plain(text: str) -> bool:
    """Most text is, and going through it letter by letter would slow a long run of labels."""
    return text.isprintable() and (text.isascii() or all(map(_plain_letter, set(text))))


@cache
def _plain_letter(letter: str) -> bool:
    whole = unicodedata.category(letter).startswith(("Lu", "Ll", "P", "S"))
    return letter.isascii() or (whole and _in_fira(letter))


def _with_fonts(text: str, bold: bool) -> list[tuple[str, str | None]]:
    letters = [
        " " if letter.isspace() and letter != UNBROKEN_SPACE else letter
        for letter in unicodedata.normalize("NFC", text)
        if not _invisible(letter)
    ]
    foreign = [letter for letter in letters if not _in_fira(letter)]
    # The font that covers most goes first, so that a Chinese name is not half Japanese in style.
    fallbacks = sorted(_EAST_ASIAN, key=lambda font: -sum(_covers(font, x) for x in foreign))
    return [
        (
            letter,
            main_font(bold)
            if _in_fira(letter)
            else next((_registered(font) for font in fallbacks if _covers(font, letter)), None),
        )
        for letter in letters
    ]


def _invisible(letter: str) -> bool:
    """Joiners, direction marks and the selectors that follow an emoji."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


@cache
def _in_fira(letter: str) -> bool:
    """FiraGO has Arabic, Hebrew and Devanagari, but unshaped they would come out misspelt."""
    return (
        ord(letter) in _fira(False).face.charToGlyph
        and unicodedata.category(letter) != "Cc"
        and unicodedata.bidirectional(letter) not in ("R", "AL", "AN")
        and not unicodedata.name(letter, "").startswith(("ARABIC", "HEBREW", "DEVANAGARI"))
    )


def _covers(font: str, letter: str) -> bool:
    encodes = bool(letter.encode(_EAST_ASIAN[font], "ignore"))
    return encodes and unicodedata.category(letter)[0] != "C"


@cache
def _fira(bold: bool) -> TTFont:
    name = "FiraGO-Bold" if bold else "FiraGO-Regular"
    font = TTFont(name, str(_FOLDER / f"{name}.ttf"))
    registerFont(font)
    return font


@cache
def _registered(font: str) -> str:
    registerFont(UnicodeCIDFont(font))
    return font

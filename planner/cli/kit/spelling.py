"""Printing to a stream whose encoding lacks a character, as a redirected one on Windows does."""

import codecs
import io
import sys

_HANDLER = "planner.spelling"
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("−–—", "-"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("‘’′", "'"),
        "\N{NO-BREAK SPACE}": " ",
        "×": "x",
        "÷": "/",
        "±": "+/-",
        "≈": "~",
        "²": "^2",
        "…": "...",
        "•": "*",
        "·": ".",
        "€": "EUR",
        "£": "GBP",
        "¥": "JPY",
        "₹": "INR",
        "│": "|",
        "░": ".",
        "▒": ":",
        "▓": "=",
        "█": "#",
        "▇": "#",
        # A plot's lines are in braille. Only a dotted one leaves a single dot in a character.
        **{chr(0x2800 + dots): "*" if dots.bit_count() > 1 else "." for dots in range(1, 256)},
    }
)


def spell_what_streams_lack() -> None:
    """Signs become their ASCII spelling. Anything else becomes an escape, which loses nothing."""
    codecs.register_error(_HANDLER, _spelt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _spelt(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN).encode("ascii", "backslashreplace").decode(), error.end

"""Keeping a figure such as 1 234,50 € on one line of a terminal."""

import re

from rich import _wrap


def keep_figures_whole() -> None:
    """Rich, which wraps for Textual too, breaks at a no-break space, and has no setting for it."""
    _wrap.re_word = re.compile(r"\s*\S(?:\S|\xa0(?=\S))*\s*")

"""Finding the few values of a long column that are worth reading for objections."""

import string
from functools import cache

import numpy as np
from numpy.typing import NDArray

from planner.common.arrays import Ints, Texts
from planner.importing.permissions.vocabulary import OPENERS, folded

_FEW = 500
_BATCH = 50_000
_WINDOW = 8
_LETTERS_ONLY = bytes(b if chr(b) in f"\0{string.ascii_lowercase}" else 32 for b in range(256))


def worth_reading(values: Texts) -> Ints:
    """The positions of the values in which a word starts as an objection may."""
    if len(values) <= _FEW:
        return np.arange(len(values))
    starts = range(0, len(values), _BATCH)
    return np.concatenate([at + _sifted(values[at : at + _BATCH].tolist()) for at in starts])


@cache
def _openers() -> dict[int, NDArray[np.uint64]]:
    """By length, each one's first bytes as a number."""
    by_length: dict[int, list[int]] = {}
    for opener in OPENERS:
        start = opener.encode()[:_WINDOW]
        by_length.setdefault(len(start), []).append(int.from_bytes(start, "little"))
    return {length: np.array(starts, np.uint64) for length, starts in by_length.items()}


def _sifted(values: list[str]) -> Ints:
    joined = " \0".join(["", *values, " " * _WINDOW])
    if joined.count("\0") != len(values) + 1:
        return np.arange(len(values))
    text = folded(joined).translate(_LETTERS_ONLY)
    letters = np.frombuffer(text, np.uint8)
    in_word = letters > 32
    starts = np.flatnonzero(in_word[1:] > in_word[:-1]) + 1
    windows = np.ndarray(len(text) - _WINDOW + 1, "<u8", text, strides=(1,))[starts]
    # Three letters rule out nearly every word, at the cost of one look-up.
    possible = np.zeros(1 << 24, bool)
    possible[np.concatenate(list(_openers().values())) & 0xFFFFFF] = True
    kept = possible[windows & 0xFFFFFF]
    starts, windows = starts[kept], windows[kept]
    found = np.zeros(len(starts), bool)
    for length, openers in _openers().items():
        found |= np.isin(windows & np.uint64(256**length - 1), openers)
    return np.unique(np.searchsorted(np.flatnonzero(letters == 0), starts[found]) - 1)

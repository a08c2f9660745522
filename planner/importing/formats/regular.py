"""Splitting a large table that has no quotation marks and the same cells on every line.

Cells are told apart by their bytes, so that only each distinct one becomes a string. A million
orders take 0.6 s of CPU, against 1.2 s by pandas' reader and 2.0 s by the `csv` module. With
pandas, their whole import was 12% slower.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.importing.formats.column import Column, first_rows

_NEW_LINE = ord("\n")
_WORD = 8
_LONGEST = 6 * _WORD
"""In bytes. A column with a longer cell is split as strings."""
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(_WORD + 1)], np.uint64)
_BLOCK = 1 << 22

Places = NDArray[np.int32]


def split_regular(text: bytes, delimiter: str, width: int, skip: int) -> list[Column] | None:
    """The columns after the first `skip` lines, or None if the table is not of this kind."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n")
    if b'"' in text or b"\r" in text or not delimiter.isascii():
        return None
    *titles, body = text.split(b"\n", skip)
    body = body.rstrip(b"\n") + b"\n" + bytes(_LONGEST)
    ends = _cell_ends(body, ord(delimiter), width) if len(titles) == skip else None
    if ends is None:
        return None
    before = [np.append(np.int32(-1), ends[:-1, -1]), *ends.T[:-1]]
    return [_column(body, start + 1, end) for start, end in zip(before, ends.T, strict=True)]


def _cell_ends(body: bytes, delimiter: int, width: int) -> Places | None:
    """A row for each line."""
    octets, found = np.frombuffer(body, np.uint8), []
    for start in range(0, len(octets), _BLOCK):
        block = octets[start : start + _BLOCK]
        found.append(np.flatnonzero((block == delimiter) | (block == _NEW_LINE)).astype(np.int32))
        found[-1] += start
    ends = np.concatenate(found)
    if len(ends) != width * body.count(b"\n"):
        return None
    ends = ends.reshape(-1, width)
    return ends if (octets[ends[:, -1]] == _NEW_LINE).all() else None


def _column(body: bytes, starts: Places, ends: Places) -> Column:
    sizes = ends - starts
    if sizes.max() <= _LONGEST:
        words = _words(body, starts, sizes)
        digest = np.zeros(len(sizes), np.uint64)
        for word in words:
            digest = pd.util.hash_array(digest ^ word)
        codes = pd.factorize(digest)[0].astype(np.int64, copy=False)
        distinct = words[:, first_rows(codes)]
        if np.array_equal(distinct[:, codes], words):  # No two cells share a digest.
            cells = distinct.T.copy().view(f"S{_WORD * len(words)}").ravel().tolist()
            texts = b"\n".join(cells).decode().split("\n")
            return Column("", codes.astype(np.int32), np.array(texts, object))
    spans = zip(starts.tolist(), ends.tolist(), strict=True)
    return Column.of("", [body[start:end].decode() for start, end in spans])


def _words(body: bytes, starts: Places, sizes: Places) -> NDArray[np.uint64]:
    """A line for each eight bytes of the cells, filled up with zeros."""
    from_each_byte = np.ndarray(len(body) - _WORD + 1, "<u8", body, strides=(1,))
    offsets = range(0, max(int(sizes.max()), 1), _WORD)
    return np.array(
        [from_each_byte[starts + at] & _MASKS[(sizes - at).clip(0, _WORD)] for at in offsets]
    )

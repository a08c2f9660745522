"""CSV and its relatives.

pandas reads the rows for as long as each is one line and none is too long. It can neither number
lines nor hand back a long row, so the `csv` module reads the titles, and takes over from there.
That alone would do, but takes 1.7 s for a million orders, where pandas takes 1.1 s.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, tee
from statistics import median_low

import numpy as np
import pandas as pd

from planner.common.arrays import Texts
from planner.common.errors import FileError
from planner.common.figures import count
from planner.importing.formats import limits
from planner.importing.formats.grid import BATCH_CELLS, Batch, CellGrid, Row
from planner.importing.formats.header import (
    ROWS_SEARCHED,
    Recognises,
    check_width,
    familiarity,
    header_row,
)
from planner.importing.formats.source import as_utf8

_DELIMITERS = (",", ";", "\t", "|")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*', re.IGNORECASE)
_QUOTED = re.compile(r'(^|[,;\t|]) *(?:"[^"]*")+', re.MULTILINE)
_SAMPLE_CHARACTERS = 20_000
_BLOCK_BYTES = 1 << 22


def read_delimited(
    name: str, raw: bytes, encoding: str | None, recognises: Recognises, bare: bool
) -> CellGrid:
    text, used = as_utf8(name, raw, encoding)
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    top = [line.decode() for line in islice(io.BytesIO(text), ROWS_SEARCHED)]
    check_width(name, _usual_width(top))
    delimiter = _delimiter([line[:_SAMPLE_CHARACTERS] for line in top], recognises)
    head = list(next(_by_rows(name, text, delimiter, ROWS_SEARCHED)).rows)
    at, header = header_row(name, head, recognises, bare)
    body = [row for row in head[at + 1 :] if any(row)]
    lengths = Counter(map(len, body))
    padded = max((size for size, n in lengths.items() if n * 2 > len(body)), default=0)
    batches = _batches(name, text, delimiter, len(header), sum(map(_height, head[: at + 1])))
    return CellGrid(header, batches, padded, used)


def _usual_width(top: list[str]) -> int:
    """A quick count, since searching a very wide file for its header takes many seconds."""
    unquoted = ("".join(line.split('"')[::2]) for line in top)
    return median_low([max(map(line.count, _DELIMITERS)) for line in unquoted] or [0]) + 1


def _delimiter(top: list[str], recognises: Recognises) -> str:
    if top and (hint := _EXCEL_HINT.fullmatch(top[0])):
        return hint[1]
    # Titles and decimal commas can outweigh a short file's rows; a familiar header settles it.
    known = {
        mark: max(familiarity([line.split(mark) for line in top], recognises), default=0)
        for mark in _DELIMITERS
    }
    likely = [mark for mark in _DELIMITERS if known[mark] == max(known.values())]
    sample = "".join(top)[:_SAMPLE_CHARACTERS]
    return max(likely, key=lambda mark: _fit(sample, mark))


def _fit(sample: str, mark: str) -> tuple[int, int, bool]:
    """How many rows `mark` splits alike. Between equals, the one least like punctuation wins."""
    # Whatever the delimiter is, a quoted cell starts after one of them.
    bare = _QUOTED.sub(r"\1_", sample)
    widths = Counter(line.count(mark) + 1 for line in bare.split("\n") if line.strip())
    usual = max(widths, key=lambda width: (widths[width] * width, width), default=1)
    if usual == 1:
        return 0, 0, False
    return widths[usual], bare.count(mark) - bare.count(f"{mark} "), mark != ","


def _batches(name: str, text: bytes, delimiter: str, width: int, read: int) -> Iterator[Batch]:
    """The rows after the first `read` lines."""
    stream = io.BytesIO(text)
    start = sum(map(len, islice(stream, read)))
    while block := stream.read(_BLOCK_BYTES) + stream.readline():
        cells = _split(block, delimiter)
        if cells is None or cells.shape != (block.count(b"\n", 0, -1) + 1, width):
            yield from _by_rows(name, text, delimiter, max(BATCH_CELLS // width, 1), start, read)
            return
        start += len(block)
        yield Batch(cells, np.arange(len(cells)) + read + 1, start / len(text))
        read += len(cells)


def _split(block: bytes, delimiter: str) -> Texts | None:
    try:
        return pd.read_csv(
            io.BytesIO(block),
            sep=delimiter,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="c",
            low_memory=False,
        ).to_numpy()
    except ValueError:
        return None


def _by_rows(
    name: str, text: bytes, delimiter: str, size: int, start: int = 0, read: int = 0
) -> Iterator[Batch]:
    """From the byte `start`, before which `read` lines lie."""
    stream = io.BytesIO(text)
    stream.seek(start)
    # A quote left open on the last line runs into the added ones, and is caught like any other.
    fed, kept = tee(chain(map(bytes.decode, stream), ["\n", "\n"]))
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    reader = csv.reader(fed, delimiter=delimiter, skipinitialspace=True)
    while True:
        before = read + reader.line_num
        rows: list[Row] = []
        try:
            rows.extend(map(tuple, islice(reader, size)))
        except csv.Error:
            raise FileError(
                f"{name}, line {before + sum(map(_height, rows)) + 1}, has a quotation mark that "
                f"is never closed or a cell of more than {count(limits.CELL_CHARACTERS)} "
                "characters. Mend that line."
            ) from None
        if not rows:
            return
        written = list(islice(kept, read + reader.line_num - before))
        starts = np.arange(len(rows))
        if len(written) > len(rows):
            heights = np.array([_height(row) for row in rows])
            starts = np.cumsum(heights) - heights
            for at in np.flatnonzero(heights > 1):
                lines = written[starts[at] : starts[at] + heights[at]]
                if _swallows_rows(lines, len(rows[at]), delimiter):
                    raise FileError(
                        f"{name}, line {before + starts[at] + 1}, has a quotation mark that is "
                        "not closed, which hides the rows after it. Mend that line."
                    )
        yield Batch(rows, starts + before + 1, stream.tell() / max(len(text), 1))


def _height(row: Row) -> int:
    return 1 + "".join(row).count("\n")


def _swallows_rows(lines: list[str], width: int, delimiter: str) -> bool:
    """Whether a row of several lines comes from a stray quote, not from a cell with line breaks."""
    unpadded = [re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', line) for line in lines]
    try:
        list(csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # Lines of prose can have as many commas as a row, but they do not look like the row's end.
    shapes = [_shape(line, delimiter) for line in lines]
    alike = sum(shape == shapes[-1] for shape in shapes)
    return 1 < width == len(shapes[-1]) <= len(shapes[0]) and alike * 2 > len(lines)


def _shape(line: str, delimiter: str) -> list[tuple[bool, bool]]:
    cells = line.replace('"', "").rstrip().split(delimiter)
    return [(cell[:1] == " ", cell[:1].isdigit()) for cell in cells]

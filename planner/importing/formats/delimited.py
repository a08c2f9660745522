"""CSV and its relatives.

Rows are split by the `csv` module, because pandas gives no line numbers and cannot hand back a row
with too many cells without falling back to its slow engine.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, tee
from statistics import median_low

import numpy as np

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
from planner.importing.formats.regular import split_regular
from planner.importing.formats.source import as_utf8

_DELIMITERS = (",", ";", "\t", "|")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\W*', re.IGNORECASE)
_QUOTED = re.compile(r'(^|[,;\t|]) *(?:"[^"]*")+', re.MULTILINE)
_SAMPLE_CHARACTERS = 20_000
_LARGE = 200_000


def read_delimited(
    name: str, raw: bytes, encoding: str | None, recognises: Recognises, bare: bool
) -> CellGrid:
    text, used = as_utf8(name, raw, encoding)
    top = list(islice(_lines(io.BytesIO(text)), ROWS_SEARCHED))
    check_width(name, _usual_width(top))
    delimiter = _delimiter([line[:_SAMPLE_CHARACTERS] for line in top], recognises)
    head = next(_batches(name, text, delimiter, ROWS_SEARCHED)).rows
    at, header = header_row(name, head, recognises, bare)
    body = [row for row in head[at + 1 :] if any(row)]
    lengths = Counter(map(len, body))
    padded = max((size for size, n in lengths.items() if n * 2 > len(body)), default=0)
    size = max(BATCH_CELLS // len(header), 1)
    batches = _batches(name, text, delimiter, size, skip=at + 1)
    split = None
    if len(text) > _LARGE and (columns := split_regular(text, delimiter, len(header), at + 1)):
        split = columns, np.arange(len(columns[0])) + at + 2
    return CellGrid(header, batches, padded, used, split=split)


def _lines(stream: io.BytesIO) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, encoding="utf-8", newline=None)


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


def _batches(name: str, text: bytes, delimiter: str, size: int, skip: int = 0) -> Iterator[Batch]:
    stream = io.BytesIO(text)
    source = _lines(stream)
    # A quote left open on the last line runs into the added ones, and is caught like any other.
    fed, kept = tee(chain(source, ["\n", "\n"]))
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    reader = csv.reader(fed, delimiter=delimiter, skipinitialspace=True)
    while True:
        before = reader.line_num
        rows: list[Row] = []
        try:
            rows.extend(map(tuple, islice(reader, skip or size)))
        except csv.Error:
            raise FileError(
                f"{name}, line {before + sum(map(_height, rows)) + 1}, has a quotation mark that "
                f"is never closed or a cell of more than {count(limits.CELL_CHARACTERS)} "
                "characters. Mend that line."
            ) from None
        if not rows:
            return
        written = list(islice(kept, reader.line_num - before))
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
        if not skip:
            yield Batch(rows, starts + before + 1, stream.tell() / max(len(text), 1))
        skip = 0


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

"""XLSX, XLS and ODS workbooks."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice
from xml.parsers.expat import ExpatError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from planner.common.errors import FileError
from planner.common.figures import count
from planner.importing.formats import limits
from planner.importing.formats.grid import BATCH_CELLS, Batch, CellGrid, MergedCells, Row
from planner.importing.formats.header import ROWS_SEARCHED, Recognises, familiarity, header_row
from planner.importing.formats.sheet_survey import Span, survey
from planner.importing.formats.source import ZIP, check_unpacked_size, empty

_WIDEST_GAP = 50
_SIGNS_OF_DAMAGE = (
    *(CalamineError, ExpatError, zipfile.BadZipFile, zlib.error),
    # What zipfile and expat raise for a spoilt method, flag, offset, length or encoding.
    *(RuntimeError, OSError, ValueError, EOFError, LookupError),
)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_spreadsheet(raw: bytes) -> bool:
    return raw.startswith((ZIP, _COMPOUND_FILE))


def read_spreadsheet(name: str, raw: bytes, recognises: Recognises, bare: bool) -> CellGrid:
    """The visible sheet with the most familiar header, and the first of those that tie."""
    sheets, spans = _sheets(name, raw)
    if not sheets:
        raise empty(name)
    sheet = max(sheets, key=lambda sheet: max(familiarity(_head(sheet), recognises)))
    head = _head(sheet)
    at, header = header_row(name, head, recognises, bare)
    width = sheet.width if sheet.width <= limits.COLUMNS else _used_width(head)
    others = ", ".join(f"“{other.name}”" for other in sheets if other is not sheet)
    notice = (
        f"Only the sheet “{sheet.name}” was read, not {others}. "
        "To import another, save it as a file of its own."
    )
    numerals: set[str] = set()
    batches = _batches(sheet, at + 1, width, numerals)
    merged = tuple(
        MergedCells(column - (sheet.start or (0, 0))[1], top + 1, bottom + 1)
        for (top, column), (bottom, _) in spans.get(sheet.name, ())
        if at < top < bottom
    )
    notices: tuple[str, ...] = (notice,) if others else ()
    if width < sheet.width:
        notices += (
            f"Stray cells far to the right, up to column {count(sheet.width)}, were left out.",
        )
    return CellGrid(header[:width], batches, numerals=numerals, merged=merged, notices=notices)


def _sheets(name: str, raw: bytes) -> tuple[list[CalamineSheet], dict[str, list[Span]]]:
    spans: dict[str, list[Span]] = {}
    try:
        if raw.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(raw)) as archive:
                check_unpacked_size(name, archive)
                spans = survey(name, archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        try:
            sheets = _visible(book, merges=True)
        except MergedCellsNotSupported:
            return _visible(book, merges=False), spans
        return sheets, {sheet.name: sheet.merged_cell_ranges or [] for sheet in sheets}
    except PasswordError:
        raise FileError(f"{name} has a password. Save a copy without one.") from None
    except _SIGNS_OF_DAMAGE:
        raise FileError(
            f"{name} is damaged, or is not a spreadsheet. Save it again as XLSX or CSV."
        ) from None


def _visible(book: CalamineWorkbook, merges: bool) -> list[CalamineSheet]:
    sheets = [
        book.get_sheet_by_name(about.name, load_merged_cells=merges)
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    return [sheet for sheet in sheets if sheet.height]


def _head(sheet: CalamineSheet) -> list[Row]:
    return list(islice(_rows(sheet, set()), (sheet.start or (0, 0))[0] + ROWS_SEARCHED))


def _rows(sheet: CalamineSheet, numerals: set[str]) -> Iterator[Row]:
    for row in sheet.iter_rows():
        # A stray cell, far out, makes a sheet of mostly empty rows.
        empty = row.count("") == len(row)
        yield () if empty else tuple(_text(cell, numerals) for cell in row)


def _used_width(head: list[Row]) -> int:
    """Without the columns that only a stray cell, far to the right, brings into the sheet."""
    used = sorted({at for row in head for at, cell in enumerate(row) if cell})
    near = [at for count, at in enumerate(used) if at - count < _WIDEST_GAP]
    return max(near, default=0) + 1


def _batches(sheet: CalamineSheet, read: int, width: int, numerals: set[str]) -> Iterator[Batch]:
    rows = (row[:width] for row in islice(_rows(sheet, numerals), read, None))
    while batch := list(islice(rows, max(BATCH_CELLS // width, 1))):
        lines = np.arange(len(batch)) + read + 1
        read += len(batch)
        yield Batch(batch, lines, min(read / sheet.height, 1))


def _text(cell: object, numerals: set[str]) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        if cell.is_integer():
            return str(int(cell))
        numeral = np.format_float_positional(cell, 10, trim="-")
        numerals.add(numeral)
        return numeral
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    return cell.isoformat() if isinstance(cell, date | time) else str(cell)

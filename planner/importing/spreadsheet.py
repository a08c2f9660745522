"""XLSX, XLS and ODS workbooks."""

import io
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice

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
from planner.importing import limits
from planner.importing.grid import BATCH_CELLS, Batch, Grid, Merge, Row
from planner.importing.header import ROWS_SEARCHED, Recognises, familiarity, find_header
from planner.importing.source import too_large

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_spreadsheet(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _COMPOUND_FILE))


def read_spreadsheet(name: str, raw: bytes, recognises: Recognises) -> Grid:
    """The visible sheet with the most familiar header, and the first of those that tie."""
    sheets, merges_known = _sheets(name, raw)
    if not sheets:
        raise FileError(f"{name} is empty. Export it again, with its rows.")
    sheet = max(sheets, key=lambda sheet: max(familiarity(_head(sheet), recognises)))
    head = _head(sheet)
    at = find_header(name, head, recognises)
    others = ", ".join(f"“{other.name}”" for other in sheets if other is not sheet)
    notice = (
        f"Only the sheet “{sheet.name}” was read, not {others}. "
        "To import another, save it as a file of its own."
    )
    numerals: set[str] = set()
    batches = _batches(sheet, at + 1, numerals)
    merged = tuple(
        Merge(column - (sheet.start or (0, 0))[1], top + 1, bottom + 1)
        for (top, column), (bottom, _) in (sheet.merged_cell_ranges if merges_known else None) or ()
        if at < top < bottom
    )
    notices = (notice,) if others else ()
    return Grid(head[at], batches, numerals=numerals, merged=merged, notices=notices)


def _sheets(name: str, raw: bytes) -> tuple[list[CalamineSheet], bool]:
    try:
        if raw.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(raw)) as archive:
                if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
                    raise too_large(name, limits.UNPACKED_BYTES, " when unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        try:
            return _visible(book, merges=True), True
        except MergedCellsNotSupported:
            return _visible(book, merges=False), False
    except PasswordError:
        raise FileError(f"{name} has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile):
        raise FileError(
            f"{name} is damaged, or is not a spreadsheet. Unpack it if it is an archive, "
            "or save it again as XLSX or CSV."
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
    return (tuple(_text(cell, numerals) for cell in row) for row in sheet.iter_rows())


def _batches(sheet: CalamineSheet, read: int, numerals: set[str]) -> Iterator[Batch]:
    rows = islice(_rows(sheet, numerals), read, None)
    while batch := list(islice(rows, max(BATCH_CELLS // sheet.width, 1))):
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

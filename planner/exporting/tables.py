"""Tables as CSV, TSV or Excel, in which text stays text."""

import io
from pathlib import Path

import pandas as pd
import xlsxwriter

from planner.common.errors import FileError
from planner.exporting.files import TABLES, Target

_EXCEL_ROWS = 1_048_575
# What a spreadsheet would run. A number, a phone number or an e-mail address holds nothing to run.
_HARMLESS = r"[+-](?:[\d\s()./-]*(?:(?i:x|ext)[. ]*\d+)?|[\w.+-]*@[\w.-]+)$"
_FORMULA = rf"(?s)^(?!{_HARMLESS})(?=\s*[=+\-@]|[\t\r])"


def write_table(table: pd.DataFrame, target: Target, *, for_excel: bool = True) -> None:
    """Text that is not `for_excel` has no byte-order mark, which could spoil its first header."""
    target.check(TABLES)
    name = target.path.name.lower()
    with target.writing() as path:
        if name.endswith(".xlsx"):
            _write_excel(table, path)
        else:
            _write_text(table, path, "\t" if name.endswith((".tsv", ".tsv.gz")) else ",", for_excel)


def defused(column: "pd.Series[str]") -> "pd.Series[str]":
    return column.astype(str).str.replace(_FORMULA, "'", regex=True)


def require_excel_room(rows: int) -> None:
    if rows > _EXCEL_ROWS:
        raise FileError(f"Excel holds {_EXCEL_ROWS:,} rows, and this has more. Save it as .csv.")


def _write_text(table: pd.DataFrame, path: Path, separator: str, for_excel: bool) -> None:
    texts = {
        name: defused(column)
        for name, column in table.items()
        if not pd.api.types.is_numeric_dtype(column)
    }
    header = pd.Series(table.columns).str.replace(_FORMULA, "'", regex=True).tolist()
    plain = "".join(header + [column.str.cat() for column in texts.values()]).isascii()
    pd.DataFrame({name: texts.get(name, column) for name, column in table.items()}).to_csv(
        path,
        sep=separator,
        index=False,
        header=header,
        lineterminator="\r\n",
        # Excel garbles accents unless a byte-order mark tells it the encoding.
        encoding="utf-8-sig" if for_excel and not plain else "utf-8",
    )


def _write_excel(table: pd.DataFrame, path: Path) -> None:
    require_excel_room(len(table))
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, table.shape[1] - 1, 16)
        for column, name in enumerate(table.columns):
            sheet.write_string(0, column, name, bold)
        for row, cells in enumerate(table.itertuples(index=False), 1):
            for column, cell in enumerate(cells):
                if pd.isna(cell):
                    continue
                if not isinstance(cell, str):
                    sheet.write_number(row, column, cell)
                elif cell.startswith("<r>"):
                    # XlsxWriter would take it for markup of its own, and not escape it.
                    sheet.write_rich_string(row, column, "<", "r", cell[2:], text)
                else:
                    sheet.write_string(row, column, cell, text)
    path.write_bytes(content.getvalue())

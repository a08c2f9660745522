"""Tables as CSV, TSV or Excel, in which text stays text."""

import io
from pathlib import Path

import pandas as pd
import xlsxwriter

from planner.common.errors import FileError
from planner.exporting.files import Target

SUFFIXES = (".csv", ".tsv", ".xlsx", ".csv.gz", ".tsv.gz")

_EXCEL_ROWS = 1_048_575
# What a spreadsheet would run. A phone number or a signed number holds nothing to run.
_FORMULA = r"(?s)^(?![+-][\d\s().-]*$)(?=\s*[=+\-@]|[\t\r])"


def write_table(table: pd.DataFrame, target: Target) -> None:
    target.check(SUFFIXES)
    name = target.path.name.lower()
    with target.writing() as path:
        if name.endswith(".xlsx"):
            _write_excel(table, path)
        else:
            _write_text(table, path, "\t" if name.endswith((".tsv", ".tsv.gz")) else ",")


def _write_text(table: pd.DataFrame, path: Path, separator: str) -> None:
    texts = {
        name: column.astype(str).str.replace(_FORMULA, "'", regex=True)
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
        encoding="utf-8" if plain else "utf-8-sig",
    )


def _write_excel(table: pd.DataFrame, path: Path) -> None:
    if len(table) > _EXCEL_ROWS:
        raise FileError(f"Excel holds {_EXCEL_ROWS:,} rows, not {len(table):,}. Save it as .csv.")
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
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell, text)
                else:
                    sheet.write_number(row, column, cell)
    path.write_bytes(content.getvalue())

import csv
import gzip
from zipfile import ZipFile

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from planner.exporting.files import TABLES, Target
from planner.exporting.tables import write_table

FORMULAS = ["=SUM(A1)", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "=A1\n+1"]
HARMLESS = ["007", "+44 20 7946 0018", "NA", 'Roe, "Kim"', "Nguyễn", "a=b"]
TABLE = pd.DataFrame({"=name": FORMULAS + HARMLESS, "gain": -1.5})


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.csv.gz", "T.TSV.GZ"])
def test_text_files_hold_no_formula(tmp_path, name):
    write_table(TABLE, Target(tmp_path / name))
    opener = gzip.open if name.lower().endswith(".gz") else open
    with opener(tmp_path / name, "rt", encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"
        header, *rows = csv.reader(file, delimiter="\t" if "tsv" in name.lower() else ",")
    assert header == ["'=name", "gain"]
    assert rows == [[text, "-1.5"] for text in [*(f"'{f}" for f in FORMULAS), *HARMLESS]]


def test_excel_keeps_text_as_typed_and_numbers_as_numbers(tmp_path):
    write_table(TABLE, Target(tmp_path / "t.xlsx"))
    with CalamineWorkbook.from_path(tmp_path / "t.xlsx") as book:
        assert book.get_sheet_by_index(0, load_merged_cells=False).to_python() == [
            ["=name", "gain"],
            *TABLE.values.tolist(),
        ]
    with ZipFile(tmp_path / "t.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_plain_text_has_no_byte_order_mark(tmp_path):
    write_table(pd.DataFrame({"id": ["007"]}), Target(tmp_path / "t.csv"))
    assert (tmp_path / "t.csv").read_bytes() == b"id\r\n007\r\n"


@pytest.mark.parametrize("suffix", TABLES)
def test_an_empty_table_is_still_written(tmp_path, suffix):
    write_table(TABLE[:0], Target(tmp_path / f"t{suffix}"))
    assert (tmp_path / f"t{suffix}").stat().st_size

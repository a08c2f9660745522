import random

import numpy as np
import pytest

from planner.importing.formats import delimited, regular
from planner.importing.formats.table import read_table

CELLS = ["", " ", "7", " 007", "7 ", "12345678", "123456789", "Łódź", "a b", "\u00a0x", "é" * 30]


def both_ways(path, monkeypatch):
    def read():
        table = read_table(path)
        return table.header, table.lines.tolist(), list(map(table.cells, range(len(table))))

    by_rows = read()
    monkeypatch.setattr(delimited, "_LARGE", 0)
    return by_rows, read()


@pytest.mark.parametrize("seed", range(24))
def test_a_large_file_reads_as_a_small_one_would(seed, tmp_path, monkeypatch):
    dice = random.Random(seed)
    mark, ending = dice.choice(",;\t"), dice.choice(["\n", "\r\n"])
    cells = dice.sample(CELLS, 6)
    lines = [mark.join(dice.choices(cells, k=3)) for _ in range(40)]
    oddity = dice.choice([mark * 2, mark * 2, "", f"a{mark}b", f'"a{mark}b"{mark}c{mark}d'])
    lines.insert(dice.randrange(40), oddity)
    top = ["Orders"] * dice.randrange(2) + [mark.join(["customer", "date", "amount"])]
    path = tmp_path / "table.csv"
    path.write_bytes((ending.join(top + lines) + ending * dice.randrange(3)).encode())
    by_rows, by_bytes = both_ways(path, monkeypatch)
    assert by_bytes == by_rows


def test_a_long_row_and_a_short_one_do_not_cancel_out():
    assert regular.split_regular(b"a,b\n1,2\n3,4\n", ",", 2, 1) is not None
    assert regular.split_regular(b"a,b\n1,2,3\n4\n", ",", 2, 1) is None


def test_cells_with_one_digest_stay_apart(monkeypatch):
    monkeypatch.setattr(regular.pd.util, "hash_array", np.zeros_like)
    (column,) = regular.split_regular(b"id\nx\ny\nx\n", ",", 1, 1)
    assert column.at(slice(None)).tolist() == ["x", "y", "x"]

import random

import pytest

from planner.importing.formats import delimited
from planner.importing.formats.table import read_table

# As written, and as read. A bar stands for the delimiter.
CELLS = {
    **{cell: cell.strip() for cell in ("", " ", " 007", "7 ", "NA", "1e3", "Łódź", '12" pipe')},
    '"a|b"': "a|b",
    ' "say ""no"""': 'say "no"',
    '""': "",
    '"a"b': "ab",
}
ODDITIES = [[], ["short"], ["x", "y", "z", "long"], ["x", "y", "z", ""], ["x", '"two\nlines"', "z"]]


@pytest.mark.parametrize("block", [1, 100, 1 << 22])
@pytest.mark.parametrize("seed", range(15))
def test_rows_keep_their_cells_and_lines_wherever_a_block_ends(seed, block, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", block)
    dice = random.Random(seed)
    mark, ending = dice.choice(",;\t"), dice.choice(["\n", "\r\n", "\r"])
    rows = [[*dice.choices(list(CELLS), k=2), f"row {at}"] for at in range(30)]
    rows.insert(dice.randrange(30), ODDITIES[seed % len(ODDITIES)])
    text, expected = '"Orders,\nall"\n' * dice.randrange(2) + "customer|date|amount\n", {}
    for row in rows:
        cells = [CELLS.get(cell, cell.strip('"')).replace("|", mark) for cell in row]
        if row:
            expected[text.count("\n") + 1] = (*cells, *[""] * (3 - len(row)))
        text += "|".join(row) + "\n"
    text = text[:-1] + "\n" * dice.randrange(3)
    (tmp_path / "t.csv").write_bytes(text.replace("|", mark).replace("\n", ending).encode())
    table = read_table(tmp_path / "t.csv", "utf-8", recognises=lambda cell: cell == "customer")
    assert {line: table.cells(row) for row, line in enumerate(table.lines)} == expected

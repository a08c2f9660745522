"""Writing a table that is too long to hold in memory."""

import gzip
from collections.abc import Iterable, Sequence

import pandas as pd

from planner.exporting.files import TABLES, Target
from planner.exporting.tables import defused, require_excel_room, write_table


def write_slices(
    columns: Sequence[str], slices: Iterable[pd.DataFrame], target: Target, *, ascii_only: bool
) -> int:
    """As `write_table`, with headers of our own. Returns the number of rows."""
    target.check(TABLES)
    name, rows = target.path.name.lower(), 0
    if name.endswith(".xlsx"):
        held = []
        for table in slices:
            rows += len(table)
            require_excel_room(rows)
            held.append(table)
        write_table(pd.concat(held) if held else pd.DataFrame(columns=list(columns)), target)
        return rows
    separator = "\t" if name.endswith((".tsv", ".tsv.gz")) else ","
    opener = gzip.open if name.endswith(".gz") else open
    with target.writing() as path, opener(path, "wt", encoding="utf-8", newline="") as file:
        file.write(("" if ascii_only else "\ufeff") + separator.join(columns) + "\r\n")
        for table in slices:
            words = table.select_dtypes(exclude="number")
            texts = {str(key): defused(cells) for key, cells in words.items()}
            safe = table.assign(**texts)
            file.write(safe.to_csv(sep=separator, index=False, header=False, lineterminator="\r\n"))
            rows += len(table)
    return rows

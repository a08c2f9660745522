"""Turning line items into a row per basket, which `train` can learn from."""

from datetime import date
from pathlib import Path

import pandas as pd

from planner.common import figures
from planner.common.entry import require
from planner.common.figures import counted
from planner.common.progress import Progress, part, silent
from planner.domain.dataset import ColumnType, column_key
from planner.exporting.files import TABLES, Exported, Target
from planner.exporting.tables import write_table
from planner.importing.dataset import read_dataset
from planner.importing.parsed import AS_RECOGNISED, ReadOptions
from planner.insights.trips.baskets import (
    MOST_DEPARTMENTS,
    Baskets,
    basket_table,
    gather,
    labels_of,
)
from planner.insights.trips.request import BASKET, QUANTITY, LineColumns
from planner.store.db.workspace import Workspace
from planner.store.sales import baskets as stored

_UNKNOWN = ("null", "na", "n/a", "nan")


def from_file(
    path: Path,
    columns: LineColumns,
    target: Target,
    options: ReadOptions = AS_RECOGNISED,
    progress: Progress = silent,
) -> Exported:
    target.check(TABLES)
    texts = filter(None, (columns.basket, columns.department, columns.label))
    expected = dict.fromkeys(texts, ColumnType.TEXT)
    if columns.quantity:
        expected[columns.quantity] = ColumnType.NUMBER
    data = read_dataset(path, options, expected, part(progress, 0, 0.6))
    columns = data.as_spelled(columns)

    def text(name: str) -> "pd.Series[str]":
        return data.written[name].astype(str).str.strip()

    department = text(columns.department)
    lines = pd.DataFrame(
        {
            "basket": text(columns.basket),
            "department": department.mask(department.str.lower().isin(_UNKNOWN), ""),
            "label": text(columns.label) if columns.label else "",
            "quantity": 1.0,
        }
    )
    notices = list(data.notices)
    if name := columns.quantity:
        quantity = data.values[name]
        require(
            data.types[name] is ColumnType.NUMBER and bool(quantity.notna().any()),
            f"“{name}” holds no numbers. Name another column for {QUANTITY}, or leave it out.",
        )
        if blanks := int(quantity.isna().sum()):
            notices.append(f"Counted {counted(blanks, 'line')} with no quantity as one item.")
        lines["quantity"] = quantity.fillna(1)
    if strays := int((lines["basket"] == "").sum()):
        notices.append(f"Left out {counted(strays, 'line')} with no basket.")
    lines = lines[lines["basket"] != ""]
    require(len(lines) > 0, f"“{columns.basket}” is empty. Name another column for {BASKET}.")

    progress("Gathering the baskets", 0.6)
    baskets = gather(lines)
    table = basket_table(baskets)
    table.insert(0, "basket_id", table.index)
    if name := columns.label:
        taken = column_key(name) in {column_key(str(other)) for other in table}
        table.insert(
            1, "trip_type" if taken else name, labels_of(lines).reindex(table.index).fillna("")
        )
    write_table(table, target)
    return Exported(target.path, len(table), (*notices, *_cut_short(baskets)))


def from_orders(
    workspace: Workspace, target: Target, as_of: date | None = None, progress: Progress = silent
) -> Exported:
    target.check(TABLES)
    progress("Reading your orders", 0)
    with workspace.reading() as db:
        lines, orders = stored.lines(db, as_of or date.max), stored.orders(db, as_of or date.max)
    require(
        len(lines) > 0,
        "There are no orders with line items to make baskets of. Import some, or name a file.",
    )
    progress("Gathering the baskets", 0.6)
    baskets = gather(lines)
    table = basket_table(baskets)
    table.insert(0, "basket_id", orders["ref"])
    write_table(table, target)
    return Exported(target.path, len(table), _cut_short(baskets))


def _cut_short(baskets: Baskets) -> tuple[str, ...]:
    if len(baskets.departments) <= MOST_DEPARTMENTS:
        return ()
    return (
        f"Of {figures.count(len(baskets.departments))} departments, the {MOST_DEPARTMENTS} "
        "commonest have a column. The rest count in the totals only.",
    )

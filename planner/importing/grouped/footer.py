"""The totals and remarks that reports put under, and between, their rows."""

import re
from dataclasses import replace

import numpy as np

from planner.common.arrays import Flags
from planner.importing.formats.table import Table
from planner.importing.recognition import editing
from planner.importing.recognition.mapping import Mapped
from planner.importing.values.numbers import is_number

_TOTAL = re.compile(
    r"(grand |sub-? ?|overall )?(totals?|totale|totaal|totalt|sum|summa|summe|somme|suma|razem"
    r"|gesamt\w*|zwischensumme|count|average)"
    r"( (général|general|generale|geral|sales|amount|orders|customers|rows|records))?"
    r"\s*([:(\d][^@]*)?",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[-=_*`]{3,}.*|# .*|\(?\d+ (rows?|records?|orders?|customers?)\b.*"
    r"|(generated|exported|printed|created|report|page|end of|source|note|confidential)\b.*"
    r"|(accrual|cash) basis\b.*|(mon|tues|wednes|thurs|fri|satur|sun)day, .*\d:\d\d.*"
    r"|(seller id|verkäufername) ?:.*",
    re.IGNORECASE | re.DOTALL,
)
_RECORD_COUNT = re.compile(r"\d+ (record\(s\) downloaded|\S+ heruntergeladen)", re.IGNORECASE)
_LONGEST_FOOTER = 10


def without_footer(table: Table) -> Table:
    end = len(table)
    while end > max(len(table) - _LONGEST_FOOTER, 1) and _is_footer(table.cells(end - 1)):
        end -= 1
    dropped = np.arange(len(table)) >= end
    for column in list(table.columns.values())[:2]:
        if len(column.values) < 100_000:
            for row in np.flatnonzero(column.where(_TOTAL.fullmatch)):
                cells = table.cells(int(row))
                dropped[row] |= "" in cells and _is_footer(cells)
    return _without(table, dropped) if dropped.any() else table


def _without(table: Table, dropped: Flags) -> Table:
    lines = ", ".join(map(str, table.lines[dropped][:5])) + ("…" if dropped.sum() > 5 else "")
    notice = f"Left out as totals or remarks: line {lines}."
    return replace(table.take(~dropped), notices=(*table.notices, notice))


def is_remark(cell: str) -> bool:
    return "@" not in cell and bool(_REMARK.fullmatch(cell))


def _is_footer(cells: tuple[str, ...]) -> bool:
    filled = [cell for cell in cells if cell]
    if (len(filled) == 1 and is_remark(filled[0])) or _RECORD_COUNT.match(" ".join(filled)):
        return True
    words = [cell for cell in filled if not is_number(cell.rstrip("%"))]
    labelled = bool(words) and all(map(_TOTAL.fullmatch, words))
    return labelled and (words[0] == filled[0] or "" in cells)


def without_unlabelled_total(mapped: Mapped) -> Mapped:
    """A last row of an orders file that has nothing but amounts."""
    table = mapped.table
    last = np.arange(len(table)) == len(table) - 1
    anchors = ("date", "order_id", "customer_id", "email", "name", "product")
    if len(table) < 3:
        return mapped
    if mapped.continues[-1] and not any(mapped[f].cell(-1) for f in ("product", "product_name")):
        amounts = editing.figures(mapped, mapped.money_field)
        is_total = bool(abs(amounts[-1] - amounts[:-1].sum()) < 0.005)
    else:
        is_total = not any(mapped[field].cell(-1) for field in anchors)
    return replace(mapped, table=_without(table, last)) if is_total else mapped

"""The totals and remarks that reports put under, and between, their rows."""

import re
from dataclasses import replace

import numpy as np

from planner.importing.table import Table

_TOTAL = re.compile(
    r"(grand |sub-? ?|overall )?(totals?|totale|totaal|totalt|sum|summa|summe|somme|suma|razem"
    r"|gesamt\w*|zwischensumme|count|average)"
    r"( (général|general|generale|geral|sales|amount|orders|customers|rows|records))?"
    r"\s*([:(\d].*)?",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[-=_*]{3,}.*|# .*|\(?\d+ (rows?|records?|orders?|customers?)\b.*"
    r"|(generated|exported|printed|created|report|page|end of|source|note|confidential)\b.*",
    re.IGNORECASE | re.DOTALL,
)
_WORD = re.compile(r"[^\W\d]{4}|@")
_DATE = re.compile(r"\d+([-/.])\d\d?\1\d+")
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
    if not dropped.any():
        return table
    lines = ", ".join(map(str, table.lines[dropped][:5])) + ("…" if dropped.sum() > 5 else "")
    notice = f"Left out as totals or remarks: line {lines}."
    return replace(table.take(~dropped), notices=(*table.notices, notice))


def _is_footer(cells: tuple[str, ...]) -> bool:
    first, *rest = [cell for cell in cells if cell] or [""]
    if _TOTAL.fullmatch(first):
        words = [cell for cell in rest if _WORD.search(cell) and not _TOTAL.fullmatch(cell)]
        return not words and not any(map(_DATE.match, rest))
    return not rest and "@" not in first and bool(_REMARK.fullmatch(first))

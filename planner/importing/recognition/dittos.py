"""The marks by which a hand-kept sheet says “the same as above”."""

from collections.abc import Iterable
from dataclasses import replace

from planner.importing.formats.column import latest_rows
from planner.importing.formats.table import Table

# Two quotation marks may be an empty text, and "Ditto" is a surname.
_MARKS = frozenset({'"', "“", "”", "„", "〃", "″", '-"-', '- " -', "-„-", "ditto", "dito", "idem"})


def without_dittos(table: Table, names: Iterable[str]) -> Table:
    """The very same table, if these columns have none."""
    changed = {}
    for name in names:
        column = table.columns[name]
        if not _MARKS.isdisjoint(column.values):
            blanked = column.map(lambda cell: "" if cell in _MARKS else cell)
            changed[name] = blanked.take(latest_rows(~column.where(_MARKS.__contains__)))
    return replace(table, columns={**table.columns, **changed}) if changed else table

"""Checking a report's rows against its own subtotals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Floats
from planner.common.errors import FileError
from planner.common.figures import Money, count, counted
from planner.importing.formats.table import Table, quoted
from planner.importing.grouped.outline import Subtotal
from planner.importing.parsed import DecimalMark
from planner.importing.recognition import plain
from planner.importing.recognition.layout import spellings
from planner.importing.values.numbers import read_numbers


@dataclass(frozen=True, eq=False)
class Sums:
    """A column's figures, and the sum of those of its detail rows before each row."""

    column: str
    values: Floats
    before: Floats

    @staticmethod
    def of(table: Table, name: str, details: Flags, decimal: DecimalMark | None) -> "Sums":
        values = read_numbers(table, table.columns[name], decimal).values
        return Sums(name, values, np.append(0, np.cumsum(np.nan_to_num(values) * details)))

    def between(self, start: int, end: int) -> float:
        return float(self.before[end] - self.before[start])

    def agrees(self, subtotal: Subtotal) -> bool:
        """Each row may have been rounded after the sum was taken."""
        row = subtotal.mark.row
        return any(
            abs(self.between(start, row) - self.values[row]) < min(0.0051 * (row - start + 1), 0.5)
            for start in subtotal.starts
        )


def summed_column(
    table: Table, subtotals: Sequence[Subtotal], details: Flags, decimal: DecimalMark | None
) -> Sums:
    """The amounts, where their name is known, or else the column that adds up best."""
    stated = sorted({name for subtotal in subtotals for name in subtotal.mark.figures})
    amounts = [name for name in stated if spellings(name)[1] in plain.ORDERS.columns["amount"]]
    columns = [Sums.of(table, name, details, decimal) for name in amounts or stated]
    return max(columns, key=lambda sums: sum(map(sums.agrees, subtotals)))


def checked(table: Table, subtotals: Sequence[Subtotal], sums: Sums) -> str:
    """A notice. Where most subtotals are wrong, so is the reading."""
    stated = [subtotal for subtotal in subtotals if sums.column in subtotal.mark.figures]
    wrong = [subtotal for subtotal in stated if not sums.agrees(subtotal)]
    left_out = f"{counted(len(subtotals), 'row')} of totals"
    if not wrong:
        return f"Left out: {left_out}. The other rows add up to them."
    row, money = wrong[0].mark.row, Money()
    first = (
        f"on line {table.lines[row]}, {quoted(sums.column)} has {money.exact(sums.values[row])}, "
        f"but the rows above it come to {money.exact(sums.between(wrong[0].starts[0], row))}"
    )
    if len(wrong) * 2 > len(stated):
        raise FileError(
            f"The rows of {table.name} do not add up to its subtotals: {first}. Export it again "
            "with every row shown, or delete the subtotals if the rows are right."
        )
    return f"Left out: {left_out}. The other rows do not add up to {count(len(wrong))}: {first}."

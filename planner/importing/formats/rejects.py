"""The rows that cannot be read, and when they are too many for the file to be trusted."""

import numpy as np

from planner.common.arrays import Flags
from planner.common.errors import FileError
from planner.common.figures import count
from planner.importing.formats.column import Column
from planner.importing.formats.table import Table, quoted
from planner.importing.parsed import RejectedRow


class Rejects:
    """Keeps the first fault found in each row."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._faults: list[tuple[str, Column | None, str]] = []
        self._fault = np.full(len(table), -1, np.int8)
        self.add(
            table.overlong,
            "the row has more cells than the header",
            way_out="Put cells that hold the separator in quotation marks, or save it as XLSX.",
        )

    @property
    def accepted(self) -> Flags:
        return self._fault < 0

    def add(self, rows: Flags, fault: str, column: Column | None = None, way_out: str = "") -> None:
        self._fault[rows & self.accepted] = len(self._faults)
        self._faults.append((fault, column, way_out))

    def listed(self) -> tuple[RejectedRow, ...]:
        table, rows = self._table, np.flatnonzero(~self.accepted)
        if len(rows) > len(table) / 2 or len(rows) > max(len(table) / 5, 10):
            commonest = np.bincount(self._fault[rows]).argmax()
            row = int((self._fault == commonest).argmax())
            raise FileError(
                f"{count(len(rows))} of the {count(len(table))} rows of {table.name} cannot be "
                f"read. On line {table.lines[row]}, {self._reason(row)}. "
                f"{self._faults[commonest][2]}"
            )
        return tuple(
            RejectedRow(int(table.lines[row]), self._reason(row), table.cells(row))
            for row in rows.tolist()
        )

    def _reason(self, row: int) -> str:
        fault, column, _ = self._faults[int(self._fault[row])]
        if column is None:
            return fault
        if not column.cell(row):
            return f"the column {quoted(column.name)} is blank"
        return f"{quoted(column.cell(row))} in the column {quoted(column.name)} {fault}"

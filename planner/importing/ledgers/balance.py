"""Finding a running balance by its arithmetic."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from planner.common.arrays import Flags, Floats, Ints
from planner.importing.formats.column import Column
from planner.importing.parsed import AmbiguousError
from planner.importing.recognition.editing import numbers
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.values.numbers import is_number

_ROWS_TRIED = 300
_MOST_COLUMNS = 16
_BALANCE = re.compile("balance|saldo|solde|guthaben|kontostand|^bal$")


@dataclass(frozen=True)
class RunningBalance:
    column: str
    raised_by: str
    lowered_by: str = ""
    """Where debits have a column of their own."""
    fee: str = ""
    """The column by which the balance rises less than `raised_by`."""
    unsigned: bool = False
    """Whether only the balance shows which way an amount went."""
    newest_first: bool = False


def running_balance(mapped: Mapped, party: Column) -> RunningBalance | None:
    """A customer's own balance, or points, does not run on from one customer to the next."""
    rows = np.arange(min(len(mapped.table), _ROWS_TRIED))
    figures = dict(_figures(mapped, rows)) if mapped.unused else {}
    currency, party_of = mapped["currency"].codes[rows], party.codes[rows]
    for name in filter(figures.__contains__, (column.name for column in mapped.unused)):
        needed = 2 if _BALANCE.search(key(name)) else 5
        for newest_first in (False, True):
            before = _previous(currency, ~np.isnan(figures[name]), newest_first)
            step = figures[name] - figures[name][before]
            tried = (before >= 0) & (step != 0)
            if party.filled.any():
                tried &= (party_of != party_of[before]) | ~party.filled[rows]
            if tried.sum() < needed:
                continue
            for found, moved in _movements(figures, name):
                if _mostly(moved[tried], step[tried]):
                    return replace(found, newest_first=newest_first)
            for other, moved in figures.items():
                if other != name and needed == 2 and _mostly(moved[tried], np.abs(step[tried])):
                    return RunningBalance(name, other, unsigned=True, newest_first=newest_first)
    return None


def directions(mapped: Mapped, balance: RunningBalance, kind: Column) -> Floats:
    """1 or −1 for each row. The first has no balance before it, and goes the way of its kind."""
    values = numbers(mapped, mapped.table.columns[balance.column]).values
    before = _previous(mapped["currency"].codes, ~np.isnan(values), balance.newest_first)
    sign = np.where(before >= 0, np.sign(values - values[before]), 0)
    usual = np.bincount(kind.codes, sign)[kind.codes] * kind.filled
    return np.where(np.where(sign == 0, usual, sign) < 0, -1.0, 1.0)


def _figures(mapped: Mapped, rows: Ints) -> Iterator[tuple[str, Floats]]:
    numeric = [
        column
        for column in mapped.table.columns.values()
        if _BALANCE.search(key(column.name)) or _starts_with_numbers(column)
    ]
    numeric.sort(key=lambda column: not _BALANCE.search(key(column.name)))
    head = replace(mapped, table=replace(mapped.table, lines=mapped.table.lines[rows]))
    for column in numeric[:_MOST_COLUMNS]:
        try:
            yield column.name, numbers(head, Column.of(column.name, column.at(rows))).values
        except AmbiguousError:
            continue


def _starts_with_numbers(column: Column) -> bool:
    first = [cell for cell in column.values[:4] if cell.strip("-")]
    return bool(first) and all(map(is_number, first))


def _previous(currency: NDArray[np.int32], stated: Flags, newest_first: bool) -> Ints:
    """For each row with a balance, the one before it in its currency, or -1."""
    rows = np.flatnonzero(stated)[:: -1 if newest_first else 1]
    rows = rows[np.argsort(currency[rows], kind="stable")]
    before = np.full(len(stated), -1)
    before[rows[1:]] = np.where(currency[rows[1:]] == currency[rows[:-1]], rows[:-1], -1)
    return before


def _movements(figures: dict[str, Floats], balance: str) -> Iterator[tuple[RunningBalance, Floats]]:
    others = {name: np.nan_to_num(values) for name, values in figures.items() if name != balance}
    for credit, debit in permutations(others, 2):
        moved = others[credit] - np.abs(others[debit])
        apart = not (others[credit] * others[debit]).any()
        if apart and others[debit].any():
            yield RunningBalance(balance, credit, lowered_by=debit), moved
        elif _is_fee(debit) and others[debit].any():
            yield RunningBalance(balance, credit, fee=debit), moved
    for name, values in others.items():
        yield RunningBalance(balance, name), values


def _is_fee(column: str) -> bool:
    return bool(re.search("fee|gebuhr|commis|comis|frais|kosten|tarif", key(column)))


def _mostly(moved: Floats, step: Floats) -> bool:
    return bool(np.mean(np.abs(moved - step) < 0.011) >= 0.8)

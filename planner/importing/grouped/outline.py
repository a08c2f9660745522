"""Which headings each row of a report stands under, and which rows each subtotal covers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from planner.importing.grouped.marks import Mark
from planner.importing.recognition.layout import words

_WITH_SUBGROUPS = re.compile(r" (with|including) sub.*")


@dataclass(frozen=True)
class Subtotal:
    mark: Mark
    starts: tuple[int, ...]
    """The rows from which it may have been summed, the likeliest first."""


@dataclass
class Outline:
    paths: dict[int, tuple[Mark, ...]] = field(default_factory=dict)
    """From each of these rows on, the open headings, outermost first."""
    subtotals: list[Subtotal] = field(default_factory=list)


def outline(headings: Sequence[Mark], totals: Sequence[Mark], header: Sequence[str]) -> Outline:
    """Depth shows in a heading's column, in totals that name it, or in runs of headings."""
    named = {of for total in totals for of in total.total_of}
    parents = {_WITH_SUBGROUPS.sub("", of) for of in named if _WITH_SUBGROUPS.search(of)}
    heading_rows = {heading.row for heading in headings}
    found, path, ends = Outline(), list[Mark](), [0]

    def indent(mark: Mark) -> int:
        return header.index(next(iter(mark.texts)))

    for mark in sorted([*headings, *totals], key=lambda mark: mark.row):
        if mark.row in heading_rows:
            while path and indent(path[-1]) > indent(mark):
                path.pop()
            if mark.row - 1 not in heading_rows:
                run = 1
                while mark.row + run in heading_rows:
                    run += 1
                while run and path and indent(path[-1]) == indent(mark):
                    if not named.isdisjoint(_names(path[-1])):
                        break
                    path.pop()
                    run -= 1
            path.append(mark)
        else:
            after_heading = max(ends[-1], path[-1].row if path else 0)
            starts = (
                after_heading,
                *(heading.row for heading in reversed(path)),
                *ends[-2:-50:-1],
                0,
            )
            found.subtotals.append(Subtotal(mark, starts))
            del path[_left_open(path, mark, parents) :]
            ends.append(mark.row)
        found.paths[mark.row] = tuple(path)
    return found


def _names(heading: Mark) -> set[str]:
    return {words(heading.label), words(heading.label.partition(":")[2])} - {""}


def _left_open(path: Sequence[Mark], total: Mark, parents: set[str]) -> int:
    """QuickBooks totals a customer's own rows, and then the customer "with sub-customers"."""
    for depth in reversed(range(len(path))):
        for of in total.total_of:
            if _WITH_SUBGROUPS.sub("", of) in _names(path[depth]):
                return depth + (of in parents)
    return len(path)

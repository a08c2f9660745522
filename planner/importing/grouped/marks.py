"""The rows of a report that are not sales: headings and subtotals."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from planner.importing.grouped.footer import is_remark
from planner.importing.recognition.layout import words
from planner.importing.values.numbers import is_number

_TOTAL = (
    r"(grand |sub ?|daily |day |sous |sotto|tussen|zwischen|gesamt|teil|eind|del)?"
    r"(totals?|totale|totaal|totalt|totaux|sum|summ[ae]|somme|soma|suma|razem|ergebnis|gesamt"
    r"|i alt)"
)
_FOR = "for|of|fur|von|pour|de|du|para|por|per|di|voor|van|dla"
_BEFORE = re.compile(rf"{_TOTAL}(?: (?P<for>{_FOR}))?(?: (?P<of>.*))?")
_AFTER = re.compile(rf"(?P<of>.*) {_TOTAL}")


@dataclass(frozen=True)
class Mark:
    row: int
    texts: Mapping[str, str]
    """By column, the cells that are not figures."""
    figures: tuple[str, ...]
    """The columns that have one."""

    @staticmethod
    def of(row: int, cells: Mapping[str, str], summed: Collection[str]) -> "Mark":
        figures = tuple(name for name in summed if is_number(cells[name].rstrip("%")))
        return Mark(row, {n: c for n, c in cells.items() if c and n not in figures}, figures)

    @property
    def label(self) -> str:
        return " ".join(self.texts.values())

    @property
    def is_remark(self) -> bool:
        return len(self.texts) == 1 and not self.figures and is_remark(self.label)

    @property
    def total_of(self) -> tuple[str, ...]:
        """The `words` of what its label may say it is the total of: none if it is no total."""
        said = words(self.label)
        before, after = _BEFORE.fullmatch(said), _AFTER.fullmatch(said)
        found = [match["of"] or "" for match in (before, after) if match]
        if before and before["for"]:
            found.append(f"{before['for']} {before['of']}")
        return tuple(found)

    @property
    def is_surely_total(self) -> bool:
        """Unlike "Total Care Shampoo"."""
        labels = (_BEFORE.fullmatch(words(text)) for text in self.texts.values())
        return any(said and (said["for"] or not said["of"]) for said in labels)

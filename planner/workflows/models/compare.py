"""Did it work? Each arm of a past campaign against its control, from a file."""

import re
from dataclasses import replace
from pathlib import Path

from planner.common import clock
from planner.common.figures import counted, day
from planner.common.progress import Progress, part, silent
from planner.domain.dataset import ColumnType, Dataset
from planner.exporting.files import Target
from planner.exporting.report import Paper
from planner.importing.dataset import read_dataset
from planner.importing.parsed import AS_RECOGNISED, ReadOptions
from planner.importing.values.currency import currency_in_name, currency_of, sole_currency
from planner.measuring.compare.comparing import compare
from planner.measuring.compare.request import CompareRequest
from planner.measuring.compare.results import Comparison
from planner.reports.exhibits import Report
from planner.reports.models.compare import exhibits
from planner.store.db.workspace import Workspace
from planner.workflows.printing import write_pdf
from planner.workflows.workspace.overview import Overview

__all__ = ["compare_file", "exhibits", "write_comparison"]

_NOT_A_MARK = re.compile(r"[\d\s.,'()+−-]")
_MONEY = re.compile(r"(spend|spent|revenue|profit|(net|gross).?sales|order.?value)$", re.IGNORECASE)
"""Outcomes that are surely amounts. Unmarked, they are taken to be in the shop's currency."""


def compare_file(
    path: Path,
    question: CompareRequest,
    options: ReadOptions = AS_RECOGNISED,
    progress: Progress = silent,
) -> Comparison:
    expected = {question.outcome: None, question.arm: ColumnType.TEXT}
    expected |= {question.by: None} if question.by else {}
    dataset = read_dataset(path, options, expected, part(progress, 0, 0.5))
    comparison = compare(dataset, question, part(progress, 0.5, 1))
    return replace(comparison, currency=_currency(dataset, comparison.outcome.column))


def write_comparison(
    workspace: Workspace, comparison: Comparison, target: Target, paper: Paper | None = None
) -> tuple[str, ...]:
    """Returns notices for the user."""

    def word(shop: Overview) -> Report:
        found, by = comparison, f", by “{comparison.by}”" if comparison.by else ""
        if not found.currency and _MONEY.search(found.outcome.column):
            found = replace(found, currency=shop.money.currency)
        return Report(
            title=f"{found.outcome.column} by {found.arm}",
            kind="Comparison",
            status=f"Prepared {day(clock.today())}",
            exhibits=exhibits(found),
            money=found.money,
            subject=f"Each arm against the control, “{found.control}”{by}",
            facts=(found.source, counted(found.people, "person", "people")),
        )

    return write_pdf(workspace, word, target, paper)


def _currency(dataset: Dataset, column: str) -> str:
    marks = {_NOT_A_MARK.sub("", cell) for cell in dataset.written[column].unique()}
    return sole_currency(dataset.name, map(currency_of, marks)) or currency_in_name(column)

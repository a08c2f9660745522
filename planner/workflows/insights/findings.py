"""Handing segments and trips on, as a table of customers or as a PDF."""

from collections.abc import Callable, Sequence
from datetime import date

import pandas as pd

from planner.common import clock
from planner.common.figures import day
from planner.exporting.files import Exported, Target
from planner.exporting.report import Paper
from planner.reports.exhibits import Exhibit, Report
from planner.store.customers import book
from planner.store.db.workspace import Workspace
from planner.workflows.customers import marked
from planner.workflows.printing import write_pdf
from planner.workflows.workspace.overview import Overview


def write_customers(workspace: Workspace, table: pd.DataFrame, target: Target) -> Exported:
    """`table` is indexed by customer key."""
    with workspace.reading() as db:
        labels = book.labels(db).to_frame("customer_id")
    rows = labels.join(table, how="inner").sort_values("customer_id")
    return marked.write(workspace, rows, rows.index, target)


def write_report(
    workspace: Workspace,
    title: str,
    as_of: date,
    exhibits: Callable[[Overview], Sequence[Exhibit]],
    target: Target,
    paper: Paper | None,
) -> tuple[str, ...]:
    """Returns notices for the user."""

    def word(shop: Overview) -> Report:
        status, subject = f"Prepared {day(clock.today())}", f"From orders up to {day(as_of)}"
        return Report(title, "Insights", status, exhibits(shop), shop.money, subject)

    return write_pdf(workspace, word, target, paper)

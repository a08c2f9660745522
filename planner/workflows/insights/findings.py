"""Handing segments and trips on, as a table of customers or as a PDF."""

from collections.abc import Callable, Sequence
from datetime import date

import pandas as pd

from planner.common.figures import day
from planner.exporting.files import Exported, Target
from planner.exporting.pdf.exhibit_report import Heading, render_exhibits
from planner.exporting.pdf.saving import write_rendered
from planner.exporting.report import Paper
from planner.reports.exhibits import Exhibit
from planner.store.customers import book
from planner.store.db.workspace import Workspace
from planner.workflows.customers import marked
from planner.workflows.workspace.letterhead import stationery
from planner.workflows.workspace.overview import Overview, overview


def write_customers(workspace: Workspace, table: pd.DataFrame, target: Target) -> Exported:
    """`table` is indexed by customer key."""
    with workspace.reading() as db:
        labels = book.labels(db).to_frame("customer_id")
    rows = labels.join(table, how="inner").sort_values("customer_id")
    return marked.write(workspace, rows, rows.index, target)


def write_pdf(
    workspace: Workspace,
    title: str,
    as_of: date,
    word: Callable[[Overview], Sequence[Exhibit]],
    target: Target,
    paper: Paper | None,
) -> tuple[str, ...]:
    """Returns notices for the user."""
    target.check((".pdf",))
    shop = overview(workspace)
    paper = paper or Paper.usual_with(shop.money)
    with stationery(workspace) as letterhead:
        heading = Heading(
            title=title,
            kind="Insights",
            subject=f"From orders up to {day(as_of)}",
            status=f"Prepared {day(date.today())}",
        )
        pdf = render_exhibits(letterhead, heading, word(shop), shop.money, paper)
    return write_rendered(pdf, target)

"""Writing any report as a PDF."""

from collections.abc import Callable

from planner.common import shop_style
from planner.exporting.files import Target
from planner.exporting.pdf.document import render
from planner.exporting.report import Letterhead, Paper
from planner.reports.exhibits import Report
from planner.store.db.workspace import Workspace
from planner.store.workspace import shop
from planner.workflows.workspace.overview import Overview, overview


def write_pdf(
    workspace: Workspace, word: Callable[[Overview], Report], target: Target, paper: Paper | None
) -> tuple[str, ...]:
    """`word` runs in the shop's style of figures and dates. Returns notices for the user."""
    target.check((".pdf",))
    about = overview(workspace)
    with workspace.reading() as db:
        letterhead = Letterhead(about.name, shop.logo(db))
    with shop_style.using(about.style):
        report = word(about)
        usual = Paper.usual_with(report.money if report.money.currency else about.money)
        pdf = render(report, letterhead, paper or usual)
    with target.writing() as path:
        path.write_bytes(pdf.content)
    lost = f"The report's font cannot print these characters: {pdf.unprintable}"
    return (lost,) if pdf.unprintable else ()

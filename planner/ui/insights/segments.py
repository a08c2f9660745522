"""The page of segments."""

from functools import partial

from planner.ui.insights.findings_screen import FindingsScreen
from planner.ui.shared.state import Desk
from planner.workflows.insights import segments


class SegmentsScreen(FindingsScreen):
    HELP = """
    An **audience** can filter on each customer's tier, segment, group, year value and flight risk.
    "Valuable and slipping" is ready to choose on a campaign's workbench.

    A segment says who people are, not whether a contact would change what they do. The campaign's
    plan answers that.
    """


async def open_page(desk: Desk) -> None:
    found = await desk.slow(
        "Finding segments",
        lambda workspace, progress: segments.find_segments(workspace, desk.scoring.as_of, progress),
    )
    screen = SegmentsScreen(
        desk,
        "Segments",
        segments.exhibits(found, desk.shop),
        partial(segments.write_report, desk.workspace, found),
        partial(segments.export, desk.workspace, found),
    )
    await desk.app.push_screen(screen)

"""The page of segments."""

from functools import partial

from planner.ui.shared.page import FindingsScreen
from planner.ui.shared.state import AppState
from planner.workflows.insights import segments


class SegmentsScreen(FindingsScreen):
    HELP = """
    An **audience** can filter on each customer's tier, segment, group, year value and flight risk.
    "Valuable and slipping" is ready to choose on a campaign's workbench.

    A segment says who people are, not whether a contact would change what they do. The campaign's
    plan answers that.
    """


async def open_page(state: AppState) -> None:
    found = await state.slow(
        "Finding segments",
        lambda workspace, progress: segments.find_segments(
            workspace, state.scoring.as_of, progress
        ),
    )
    screen = SegmentsScreen(
        state,
        "Segments",
        segments.exhibits(found, state.shop),
        partial(segments.write_report, state.workspace, found),
        partial(segments.export, state.workspace, found),
    )
    await state.app.push_screen(screen)

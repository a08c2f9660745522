"""The page of trip types."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from planner.exporting.files import TABLES
from planner.insights.trips.request import LineColumns
from planner.ui.importing.reading import until_settled
from planner.ui.kit.declared import fields_for
from planner.ui.kit.fields import Choice
from planner.ui.kit.flows import flow
from planner.ui.shared.page import FindingsScreen
from planner.ui.shared.picking import pick_file
from planner.ui.shared.saving import announce, ask_target, save_file
from planner.ui.shared.state import AppState
from planner.workflows.insights import baskets, trips


class TripsScreen(FindingsScreen):
    HELP = """
    A **basket** is an order's line items, counted by department (the product's category). An
    audience can filter on each customer's **usual trip**.

    To use labels of your own: save **baskets** from your orders and label them, or make them from a
    labelled **file** of line items. Train a model on the result under Models, then choose that
    **model** here.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "model", "Model", tooltip="Sort the baskets by a trained model"),
        Binding("b", "baskets", "Baskets", tooltip="Save your orders as a row per basket"),
        Binding("f", "file", show=False, tooltip="Turn a file of line items into baskets"),
    ]

    @flow
    async def action_model(self) -> None:
        state = self.state
        options = [("None: discover the kinds", None), *((n, n) for n in state.shop.models)]
        chosen = await state.call(trips.chosen_model)
        field = Choice("model", "Model", options, chosen if chosen in state.shop.models else None)
        if answer := await state.fill_in("Sort the baskets by", [field], "Use"):
            await state.slow(
                "Checking the model",
                lambda workspace, progress: trips.choose_model(
                    workspace, answer["model"], progress
                ),
            )
            await state.reload()
            await state.app.switch_screen(await _screen(state))

    @flow
    async def action_baskets(self) -> None:
        state = self.state
        await save_file(
            state,
            "Save the baskets",
            "baskets",
            lambda target, progress: baskets.from_orders(
                state.workspace, target, state.scoring.as_of, progress
            ),
        )

    @flow
    async def action_file(self) -> None:
        state = self.state
        path = await pick_file(state, "A file with a row per line item")
        if not path:
            return
        fields = fields_for(LineColumns, None)
        if answer := await ask_target(state, "Make baskets", "baskets", TABLES, fields):
            target, typed = answer
            done = await until_settled(
                state,
                "Gathering the baskets",
                lambda options, progress: baskets.from_file(
                    path, LineColumns(**typed), target, options, progress
                ),
            )
            if done:
                await announce(state, done[1])


async def open_page(state: AppState) -> None:
    await state.app.push_screen(await _screen(state))


async def _screen(state: AppState) -> TripsScreen:
    found = await state.slow(
        "Sorting the baskets",
        lambda workspace, progress: trips.find_trips(workspace, state.scoring.as_of, progress),
    )
    return TripsScreen(
        state,
        "Trips",
        trips.exhibits(found, state.shop),
        partial(trips.write_report, state.workspace, found),
        partial(trips.export, state.workspace, found),
    )

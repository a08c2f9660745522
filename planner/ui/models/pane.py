"""The trained models, with the selected one's card."""

from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from planner.common.figures import Money
from planner.learning.request import SENTIMENT
from planner.ui.kit.blocks import Prose
from planner.ui.kit.exhibits import PAGE_KEYS, Exhibits
from planner.ui.kit.flows import flow, loader
from planner.ui.kit.listing import Listing
from planner.ui.models import actions
from planner.ui.shared.pane import Pane
from planner.workflows.models import models

if TYPE_CHECKING:
    from planner.workflows.models.models import Model

_NONE_YET = (
    "No models yet. With a table of a past campaign, press c to see whether it worked, or n to "
    "learn who responds. Plans need no model: they go by your orders."
)
_GUIDE = "To plan with it, import people with its columns and pick it in a campaign."


class ModelsPane(Pane):
    LABEL = "Models"
    HELP = """
    **Train** a model on a table of past contacts: a row for each person, with what you knew of
    them and what happened. If some were left uncontacted at random, name that column as the
    **arm** and tick **Random**, and the model learns whom the contact *moves*.

    To sort messages into your own topics, intents or ratings, name their column as the **text**.

    Every figure on a card comes from rows that the model had not seen.

    To plan with a model, import a customer list that has the same columns, and choose the model
    on a campaign's workbench.

    **Compare** answers a simpler question: did one group do better than another? **Mood**
    scores a table of English reviews or messages, and needs no training.
    """
    DEFAULT_CSS = """
    ModelsPane Listing { height: auto; max-height: 30%; }
    ModelsPane #guide { margin: 0 1; color: $text-muted; }
    ModelsPane Exhibits { border-top: solid $panel; height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "train", "Train", tooltip="Train a model on a table of past contacts"),
        Binding("s", "predict", "Score", tooltip="Add the model's scores to a table"),
        Binding("c", "compare", "Compare", tooltip="Compare groups in a table: did it work?"),
        Binding("m", "mood", "Mood", tooltip="Add each review's mood to a table, with no training"),
        Binding("d,delete", "delete", show=False, tooltip="Delete the selected model"),
        *PAGE_KEYS,
    ]

    def compose(self) -> ComposeResult:
        self.listing: Listing[Model] = Listing("<<<<", spare=(2,))
        yield self.listing
        yield Prose(id="guide")
        yield Exhibits()

    def take_focus(self) -> None:
        self.listing.focus()

    @loader
    async def show(self) -> None:
        trained = await self.state.call(lambda workspace: models.list_models(workspace))
        rows = [models.model_row(model) for model in trained]
        newest = None if trained[:1] == list(self.listing.items[:1]) else 0
        self.listing.show(models.COLUMNS, trained, rows, newest)
        self._describe()

    @on(Listing.RowHighlighted)
    def _describe(self) -> None:
        if model := self.listing.current:
            self.query_one(Exhibits).show(models.exhibits(model), Money())
        else:
            self.query_one(Exhibits).say(_NONE_YET)
        self.query_one("#guide", Prose).show(_GUIDE if model and not model.text else "")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("train", "compare", "mood") or self.listing.current is not None

    def action_turn(self, pages: int) -> None:
        self.query_one(Exhibits).turn(pages)

    @flow
    async def action_train(self) -> None:
        await actions.train_model(self.state)

    @flow
    async def action_predict(self) -> None:
        if model := self.listing.current:
            await actions.score_table(self.state, model.name, reads_text=bool(model.text))

    @flow
    async def action_mood(self) -> None:
        await actions.score_table(self.state, SENTIMENT, reads_text=True)

    @flow
    async def action_compare(self) -> None:
        await actions.compare_arms(self.state)

    @flow
    async def action_delete(self) -> None:
        model = self.listing.current
        if model and await self.state.confirm("Delete the model?", [model.name], "Delete"):
            await self.state.call(models.delete_model, model.name)
            await self.state.reload()

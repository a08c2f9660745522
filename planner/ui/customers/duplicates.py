"""Going through likely duplicates, a pair at a time."""

from typing import TYPE_CHECKING

from planner.common import figures
from planner.common.figures import Money, count
from planner.domain.person import DETAIL_LABELS
from planner.ui.kit.blocks import Figures
from planner.ui.kit.dialogs import Question
from planner.ui.shared.state import AppState
from planner.workflows.customers import book

if TYPE_CHECKING:
    from planner.workflows.customers.book import Duplicates

_MERGE, _DIFFERENT, _SKIP = range(3)


async def review_duplicates(state: AppState) -> None:
    pairs, found = await state.slow(
        "Looking for duplicates", lambda workspace, _: book.likely_duplicates(workspace)
    )
    if not pairs:
        await state.tell("No duplicates", "No two customers share a name and an address or number.")
    merged: set[int] = set()
    for place, pair in enumerate(pairs, 1):
        keys = (pair.one.key, pair.other.key)
        if merged.intersection(keys):
            continue
        parts = (f"They share a name and their {pair.shared}.", _compared(pair, state.shop.money))
        buttons = ("Merge", "Not the same", "Skip", "Stop")
        answer = await state.ask(
            Question(f"One person? ({place} of {count(found)})", parts, buttons)
        )
        if answer in (_MERGE, _DIFFERENT):
            await state.call(book.merge, *keys, same=answer == _MERGE)
            merged.update([max(keys)] * (answer == _MERGE))
        elif answer != _SKIP:
            return


def _compared(pair: "Duplicates", money: Money) -> Figures:
    cards = (pair.one, pair.other)
    rows = [("", *(card.label for card in cards))]
    rows += [(label, *(card.details[f] for card in cards)) for f, label in DETAIL_LABELS.items()]
    rows.append(
        (
            "Bought",
            *(f"{figures.counted(c.orders, 'order')}, {money.exact(c.sales)}" for c in cards),
        )
    )
    return Figures("<<<", [row for row in rows if any(row[1:])])

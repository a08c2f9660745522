"""Everything about one customer."""

from collections.abc import Mapping
from dataclasses import dataclass

from planner.common.channel import Channel, Standing
from planner.store import consent, customers
from planner.store.customers import CustomerCard, PastOrder
from planner.store.workspace import Workspace

_ORDERS_SHOWN = 20


@dataclass(frozen=True)
class CustomerFile:
    card: CustomerCard
    standing: Mapping[Channel, Standing]
    orders: tuple[PastOrder, ...]


def customer_file(workspace: Workspace, card: CustomerCard) -> CustomerFile:
    with workspace.reading() as db:
        standing = {
            channel: found
            for channel in Channel
            for found in consent.reach(db, channel, [card.key])["standing"]
        }
        return CustomerFile(card, standing, customers.past_orders(db, card.key, _ORDERS_SHOWN))

"""Offers as rows."""

from planner.common import figures
from planner.common.figures import Money
from planner.domain.offer import Offer

COLUMNS = ("Offer", "By", "Gives", "Each", "Set-up", "Lift")
ALIGNMENT = "<<<>>>"


def row(offer: Offer, money: Money) -> tuple[str, ...]:
    return (
        offer.name,
        offer.channel.label,
        offer.deal(money),
        money.price(offer.cost) + " or less" * bool(offer.price_breaks),
        (money.exact if offer.setup % 1 else money.whole)(offer.setup),
        "default" if offer.lift is None else figures.lift(1 + offer.lift),
    )

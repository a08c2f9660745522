"""What an offer gives away on an order that earns its reward."""

from dataclasses import replace

import numpy as np

from planner.common.arrays import Floats
from planner.domain.offer import Offer


def reward(offer: Offer, price: Floats) -> Floats:
    """`price` is before any discount, which is never more than the order."""
    off = np.minimum((offer.percent_off + offer.points) * price + offer.amount_off, price)
    return off + offer.gift


def on_whole_order(offer: Offer, usual: float) -> Offer:
    """A share of some goods is no share of the order, so it counts as its `usual` amount."""
    if not offer.goods:
        return offer
    off, gift = offer.amount_off + offer.percent_off * usual, offer.gift + offer.points * usual
    return replace(offer, percent_off=0, points=0, amount_off=off, gift=gift)

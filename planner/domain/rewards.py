"""What an offer gives away on an order that earns its reward."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtr

from planner.common.arrays import Floats
from planner.domain.offer import Offer

_ORDER_SPREAD = 0.5
"""Assumed: the standard deviation of the log of an order around its customer's usual value."""


def reward(offer: Offer, price: Floats) -> Floats:
    """`price` is before any discount, which is never more than the order."""
    off = np.minimum((offer.percent_off + offer.points) * price + offer.amount_off, price)
    return off + offer.gift


def usual_reward(offer: Offer, usual: Floats) -> Floats:
    """Orders vary, so some reach a minimum spend that the usual one misses, and some do not."""
    if not offer.min_spend:
        return reward(offer, usual)
    above = np.log(np.maximum(usual, 1e-9) / offer.min_spend) / _ORDER_SPREAD - _ORDER_SPREAD / 2
    reaching = ndtr(above)
    mean_if_so = usual * ndtr(above + _ORDER_SPREAD) / np.maximum(reaching, 1e-300)
    return np.asarray(reaching * reward(offer, mean_if_so))


def usual_reward_share(offer: Offer, usual: Floats) -> Floats:
    share = np.full_like(usual, offer.percent_off)
    return np.divide(usual_reward(offer, usual), usual, out=share, where=usual > 0)


def on_whole_order(offer: Offer, usual: float) -> Offer:
    """A share of some goods is no share of the order, so it counts as its `usual` amount."""
    if not offer.goods:
        return offer
    off, gift = offer.amount_off + offer.percent_off * usual, offer.gift + offer.points * usual
    return replace(offer, percent_off=0, points=0, amount_off=off, gift=gift)

"""What a contact is assumed to do before any test: a rise in the odds of ordering, less wear.

docs/reference/money.md gives the source of each figure, or marks it as a judgement.
"""

import numpy as np

from planner.common.arrays import Flags, Floats
from planner.domain.channel import Channel
from planner.domain.offer import Offer

EFFECT_DAYS = 30
LASTING_DAYS = 335
"""For how long after the window any effect counts."""
WEAR, WEAR_DAYS = 0.5, 21
"""A contact just before takes this share of the next one's effect. So many days on, 1/e of it."""
WEAR_REACH = 4 * WEAR_DAYS

_REMINDER = {Channel.EMAIL: 1.15, Channel.SMS: 1.2}
USUAL_REMINDER = 1.3
_ELASTICITY, _ELASTICITY_DOUBT = -2.0, 2.0
_DEEPEST_SHARE = 0.4
_ACROSS_CHANNELS = 0.3
_UNSUBSCRIBES = {Channel.EMAIL: 0.002, Channel.SMS: 0.01}
_CONTACTS_LOST = 10
"""What an unsubscribe forfeits, in fresh contacts like this one."""


def centre(offer: Offer, discount_share: Floats) -> Floats:
    """The odds ratio to expect, for customers whose discount is that share of their order."""
    if offer.lift is not None:
        return np.full_like(discount_share, 1 + offer.lift)
    price: Floats = 1 - np.minimum(discount_share, _DEEPEST_SHARE)
    return _REMINDER.get(offer.channel, USUAL_REMINDER) * price**_ELASTICITY


def reward_doubt(discount_share: float) -> float:
    """The standard deviation of the log of the lift that such a discount adds."""
    return float(-_ELASTICITY_DOUBT * np.log1p(-min(discount_share, _DEEPEST_SHARE)))


def won(p_without: Floats, p_early: Floats, odds_ratio: Floats | float) -> Floats:
    """The rise in the chance of ordering, once the odds of the first `EFFECT_DAYS` are raised."""
    raised = p_early * (odds_ratio - 1)
    return (1 - p_without) * raised / (1 + raised)


def sway(p_without: Floats, p_early: Floats, odds_ratio: Floats) -> Floats:
    """How `won` moves with the log of the odds ratio. It is the unit in which a lift is doubted.

    Of a prospect, who has no odds to raise, it is the response itself.
    """
    slope = (1 - p_without) * p_early * odds_ratio / (1 + p_early * (odds_ratio - 1)) ** 2
    return np.where(p_without > 0, slope, won(p_without, p_early, odds_ratio))


def ratio_that_wins(p_without: Floats, p_early: Floats, rise: Floats) -> Floats:
    """`won`, solved for the odds ratio."""
    return 1 + rise / np.maximum(p_early * (1 - p_without - rise), 1e-12)


def left_by(days_apart: int, same_channel: Flags | bool) -> Floats:
    """The share of a contact's effect that another one, before or after it, leaves."""
    worn = WEAR * np.where(same_channel, 1, _ACROSS_CHANNELS)
    return np.asarray(1 - worn * np.exp(-np.abs(days_apart) / WEAR_DAYS))


def unsubscribe_share(channel: Channel) -> float:
    """What the risk of an unsubscribe costs, as a share of what a fresh contact earns."""
    return _UNSUBSCRIBES.get(channel, 0.0) * _CONTACTS_LOST

"""What an offer gave away where no record says so."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Flags, Floats
from planner.measuring.campaign.contrast import Draw


@dataclass(frozen=True)
class Sent:
    """An offer as it was launched, with the fields of `planning.offer.Offer` that matter here."""

    name: str
    cost: float
    """All the cash that it took."""
    forecast_profit: float = 0.0
    percent_off: float = 0.0
    amount_off: float = 0.0
    gift: float = 0.0
    points: float = 0.0
    min_spend: float = 0.0
    use: float = 0.5
    payment: float = 0.0

    @property
    def cuts_price(self) -> bool:
        return bool(self.percent_off or self.amount_off)


def unrecorded(
    offer: Sent, members: Flags, draw: Draw, orders: pd.DataFrame, usual: Floats
) -> tuple[Floats, Floats]:
    """By household: the reward's cost, and the part of it that recorded sales are already net of.

    A household earns it once. Where it is not known who did, everyone won over is taken to have,
    and `offer.use` of the rest. So the contacted are charged in full, and the held out for the
    share who would not have bothered: the difference is the cost, and the interval allows for it.
    """
    if not (offer.cuts_price or offer.gift or offer.points):
        return np.zeros(len(members)), np.zeros(len(members))
    home, guessed = orders["household"].to_numpy(int), orders["amount"].isna().to_numpy()
    paid = np.where(guessed, usual[home], orders["amount"])
    netted = ~guessed & offer.cuts_price
    price = paid + orders["discount"].to_numpy(float)
    if offer.percent_off < 1:
        price = np.where(netted, (paid + offer.amount_off) / (1 - offer.percent_off), price)
    else:
        price = np.where(netted, usual[home], price)
    off = np.minimum(offer.percent_off * price + offer.amount_off, price)
    reward = off + offer.gift + offer.points * price

    redeemed = orders["redeemed"].to_numpy(float)
    open_to_it = members[home] & orders["purchase"].to_numpy(bool) & (price >= offer.min_spend)
    open_to_it &= (redeemed != 0) & ~(orders["recorded"].to_numpy(bool) & offer.cuts_price)
    rows = np.flatnonzero(open_to_it)
    rows = rows[np.unique(home[rows], return_index=True)[1]]

    held = draw.held_out[home[rows]]
    if (~held).sum() >= draw.weight[home[rows]] @ held:
        share = np.where(held, 1 - offer.use, 1.0)
    else:
        # Nobody was won over. A redeemed order is recorded smaller, so it weighs less in sales.
        cut = offer.percent_off * netted[rows] * (offer.percent_off < 1)
        share = ~held * offer.use * (1 - cut) / (1 - offer.use * cut)
    cost = reward[rows] * np.where(np.isnan(redeemed[rows]), share, 1.0)
    return (
        np.bincount(home[rows], cost, len(members)).astype(float),
        np.bincount(home[rows], cost * netted[rows], len(members)).astype(float),
    )

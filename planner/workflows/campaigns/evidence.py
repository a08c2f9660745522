"""What the shop's tests have shown, for the next plan to start from."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from planner.common.units import day_number
from planner.domain.goods import Goods
from planner.domain.offer import Offer
from planner.measuring.campaign.effects import Tally
from planner.planning.effect.beliefs import Lessons
from planner.planning.effect.lift import WEAR_REACH
from planner.planning.effect.trials import ENOUGH_SEEN, Sending, Trial, stretches_until, worn_by
from planner.store.campaigns import campaigns, outcomes, windows
from planner.store.db import named
from planner.store.db.workspace import Transaction, Workspace
from planner.store.tables.campaigns import OfferRow
from planner.store.workspace import shop
from planner.workflows.campaigns.observed import Observed, Records


def lessons(workspace: Workspace, until: date | None = None) -> Lessons:
    """They serve any of the workspace's offers, whatever it is called when they are asked."""

    def key_of(offer: Offer) -> int | None:
        with workspace.reading() as db:
            row = named.find(db, OfferRow, offer.name)
            return row.id if row else None

    with workspace.reading() as db:
        rows = [
            row
            for row in windows.launched(db)
            for each in [campaigns.campaign_of(db, row)]
            if each.forecast.holdout
            and each.days_on_record >= ENOUGH_SEEN * each.forecast.terms.days
        ]
        records = Records(db, rows, until)
        as_of = shop.as_of(db, until)
        trials = [trial for row in rows for trial in _trials(db, records, records.of(row), as_of)]
    return Lessons(trials, key_of)


def _trials(db: Transaction, records: Records, seen: Observed, as_of: date) -> Iterator[Trial]:
    """One of whole orders, and one for each of the goods that an offer was on."""
    forecast, window = seen.campaign.forecast, seen.window
    share = seen.days_on_record / len(window)
    if share < ENOUGH_SEEN or not seen.comparable:
        return
    keys = dict(zip(seen.people["offer"], seen.people["offer_id"].tolist(), strict=True))
    sent = [
        (Sending.of(keys.get(n), o, forecast.terms.model), o) for n, o in enumerate(forecast.offers)
    ]
    after = records.undisturbed(seen.row, range(window.stop, window.stop + seen.days_after))
    stretches = stretches_until(len(after))
    again = ((day - window.start, who) for day, who in records.contacted_on(after[:WEAR_REACH]))
    worn = worn_by(pd.Index(seen.people.loc[~seen.people["held_out"], "customer"]), again)
    for goods in dict.fromkeys(offer.goods for offer in forecast.sent if not offer.payment):
        places = [n for n, (_, o) in enumerate(sent) if o.goods == goods and not o.payment]
        homes = _households(_on(db, seen, goods), stretches)
        dose = 1 + records.others_share(seen.row, window[: seen.days_on_record])
        age = day_number(as_of) - window[-1]
        yield Trial.of(sent, homes[homes["offer"].isin(places)], age, stretches, dose, share, worn)


def _on(db: Transaction, seen: Observed, goods: Goods | None) -> Observed:
    """With only those goods in each order. Their own discounts are not on record."""
    if goods is None:
        return seen
    amounts = outcomes.spent_on(db, goods, seen.window.start)

    def part(orders: pd.DataFrame) -> pd.DataFrame:
        own = orders.assign(amount=orders["order_id"].map(amounts), discount=0.0, recorded=False)
        return own.dropna(subset="amount")

    return replace(seen, orders=part(seen.orders), later=part(seen.later))


def _households(seen: Observed, stretches: dict[str, tuple[int, int]]) -> pd.DataFrame:
    homes = Tally(seen.people, seen.orders, seen.sent).households()
    later = seen.later
    for name, (first, last) in stretches.items():
        within = later[(later["day"] - seen.window[-1]).between(first, last)]
        sales = (within["amount"] + within["discount"]).groupby(within["household"]).sum()
        homes[name] = np.nan_to_num(homes["household"].map(sales).to_numpy(float))
    return homes

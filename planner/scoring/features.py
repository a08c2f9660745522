"""What the network is told about a shop, about each of its customers, and about the window.

Times are on the shop's own clock (`Demand.evened`), so that three orders at the peak of the season
say less than three in a lull. Subscriptions and yearly habits keep to the calendar.
"""

from dataclasses import dataclass

import numpy as np

from planner.scoring.life_table import (
    FollowThrough,
    LifeTable,
    follow_through,
    life_table,
    recent_pace,
)
from planner.scoring.network import EDGES
from planner.scoring.purchases import Integers, Purchases, Reals
from planner.scoring.seasonality import YEAR, Demand, fit_demands, opening_day

_SAMPLE_CUSTOMERS, _SAMPLE_ROWS = 50_000, 300_000
_ANNIVERSARIES = np.array([0, 30, 45, 100, 200])
"""Cuts the year from the window's first day. Before the first cut lie the 15 days before it."""


@dataclass(frozen=True)
class ShopProfile:
    history: int
    """Days from the first order."""
    demand: Demand
    volume: Demand
    """A second opinion, from all orders."""
    typical_spend: float
    """The median paid on one order day."""
    lately: LifeTable
    usually: LifeTable
    follow_throughs: list[FollowThrough]
    traits: Reals
    unsteadiness: Reals
    """What makes the level hard to forecast: a short history, few repeats, swings in trade."""


@dataclass(frozen=True)
class Habits:
    """A row per customer: all that does not depend on the window."""

    purchases: Purchases
    features: Reals
    pace: Reals
    """Order days per day, lately: the yardstick for the network's count of repeat orders."""


def shop_profile(purchases: Purchases, today: int, busy_months: frozenset[int]) -> ShopProfile:
    demand, volume = fit_demands(purchases, today, busy_months)
    history = today - opening_day(purchases)
    affordable = min(_SAMPLE_CUSTOMERS, _SAMPLE_ROWS * len(purchases) // len(purchases.day) + 1)
    dated = purchases.sample(affordable)
    even = demand.evened(dated)
    paid = even.paid[even.paid > 0]
    typical_spend = float(np.median(paid)) if len(paid) else 1.0
    lately, usually = life_table(even, 60), life_table(even, YEAR)
    tenure, repeats = -even.day[even.first_row], even.order_days - 1
    unsteadiness = [
        np.log1p(history),
        np.clip((history - 300) / 130, 0, 1),
        np.clip((history - 600) / 200, 0, 1),
        np.log1p(min(repeats.sum(), 10_000)),
        *np.log(demand.spreads),
    ]
    span = float(demand.trading_days(np.array(history)))
    follow_throughs = [follow_through(even, int(min(days, span / 2))) for days in (60, 180, YEAR)]
    traits = [
        *unsteadiness,
        np.log(min(len(even), 3_000)),
        np.log((repeats.sum() + 1) / (tenure.sum() + 300)),
        np.mean(repeats > 0),
        np.mean(repeats > 3),
        bool(busy_months),
        _irregularity(dated),
        _spend_effect(even, typical_spend),
        _anniversaries(dated),
        *(np.log(demand.lately(days)) for days in (14, 60, 180)),
        np.log(volume.lately(90) / demand.lately(90)),
        *np.log(volume.spreads[[2, 4, 5]]),
        *(each.overall for each in follow_throughs),
        *_growth(even, span),
        *usually.log_rate[np.ix_([0, 2, 4], [1, 3, 5, 7])].ravel(),
    ]
    return ShopProfile(
        history,
        demand,
        volume,
        typical_spend,
        lately,
        usually,
        follow_throughs,
        np.array(traits),
        np.array(unsteadiness),
    )


def customer_habits(dated: Purchases, shop: ShopProfile) -> Habits:
    purchases = shop.demand.evened(dated)
    count, first, last = purchases.order_days, purchases.first_row, purchases.last_row
    ago = -purchases.day
    silence, tenure = ago[last], ago[first]
    repeated = count > 1
    usual_gap = (tenure - silence) / np.maximum(count - 1, 1)
    mean_log_gap, gap_spread = _log_gaps(purchases)
    dated_silence, dated_tenure = (shop.demand.today - dated.day[row] for row in (last, first))
    recent = np.exp(0.36 * (purchases.rank + 1 - count[purchases.owner])) * (purchases.rank > 0)
    recent_gap = purchases.total(recent * purchases.gap) / np.maximum(purchases.total(recent), 1)
    pace = recent_pace(purchases, 0)
    columns = [
        np.log1p(silence),
        np.sqrt(silence),
        np.log1p(dated_silence),
        np.log1p(tenure),
        (dated_tenure + 1) / (shop.history + 1),
        (silence + 1) / (tenure + 1),
        np.log(count),
        repeated,
        count > 2,
        np.log(count / (tenure + 30)),
        np.log1p(usual_gap),
        np.log1p(recent_gap),
        mean_log_gap,
        gap_spread,
        _log_gaps(dated)[1],
        np.log1p(purchases.gap[last]),
        repeated * np.log1p(dated_silence / (dated.gap[last] + 1)),
        repeated * np.log1p(silence / (usual_gap + 1)),
        repeated * np.log1p(silence / (recent_gap + 1)),
        *(np.log(purchases.total(np.exp(-ago / fade)) + 0.05) for fade in (7, 21, 60, 150, 400)),
        np.log(pace),
        *(each.at(pace) for each in shop.follow_throughs),
        np.log(purchases.total(shop.demand.at(dated.day)) / count),
        _relative(purchases.net_sales / count, shop.typical_spend),
        _relative(purchases.paid[last], shop.typical_spend),
        *(shop.lately.rate_at(count, silence + wait) for wait in (5, 45)),
        *(shop.usually.rate_at(count, silence + wait) for wait in (5, 45, 180)),
        shop.lately.evidence_at(count, silence + 15).clip(max=6),
        shop.usually.evidence_at(count, silence + 90).clip(max=6),
    ]
    return Habits(dated, np.array(columns, dtype=np.float32).T, pace.astype(np.float32))


def customer_inputs(habits: Habits, first_day: int) -> Reals:
    """Their habits, when they are next due, and their orders at this time of earlier years."""
    purchases, parts = habits.purchases, len(_ANNIVERSARIES) + 1
    back = first_day - purchases.day
    years = np.maximum((back - 16) // YEAR, 0)
    part = np.searchsorted(_ANNIVERSARIES, YEAR * (years + 1) - back, side="right")
    earlier = np.bincount(purchases.owner * parts + part, 1 / (1 + years), len(purchases) * parts)
    last = purchases.last_row
    due = -back[last] % np.maximum(purchases.gap[last], 1)
    timing = np.column_stack([earlier.reshape(-1, parts), due]).astype(np.float32)
    return np.hstack([habits.features, np.log1p(timing)])


def shop_inputs(shop: ShopProfile, lead: int) -> Reals:
    """For a window that starts after `lead` unknown days."""
    gap = np.log((shop.demand.ahead(lead)[lead] + 7) / (lead + 7))
    doubt = np.log(shop.demand.error(lead, 30))
    return np.array([*shop.traits, np.log1p(lead / 7), lead / YEAR, gap, doubt], np.float32)


def period_seasons(shop: ShopProfile, lead: int, edges: Integers = EDGES) -> Reals:
    """A row per period, in logs: its demand, that since the window's start, and how much higher
    the second opinion puts it."""
    demand, volume = (each.ahead(lead)[lead + edges] for each in (shop.demand, shop.volume))
    so_far = (demand[1:] + demand[:-1] - 2 * demand[0]) / (edges[1:] + edges[:-1])
    dissent = np.diff(volume) / np.diff(demand) * shop.demand.lately(90) / shop.volume.lately(90)
    columns = [np.diff(demand) / np.diff(edges), so_far, dissent.clip(0.3, 3)]
    return np.log(np.column_stack(columns), dtype=np.float32)


def _log_gaps(purchases: Purchases) -> tuple[Reals, Reals]:
    """Each customer's mean and standard deviation."""
    gaps = np.maximum(purchases.order_days - 1, 1)
    log_gap = np.log(np.maximum(purchases.gap, 1))
    mean = purchases.total(log_gap) / gaps
    return mean, np.sqrt((purchases.total(log_gap**2) / gaps - mean**2).clip(0))


def _relative(spend: Reals, typical: float) -> Reals:
    ratio: Reals = np.log((spend / typical).clip(0.05, 20))
    return ratio


def _growth(even: Purchases, history: float) -> list[float]:
    """How first orders, and how repeat orders, are spread over the history."""
    part = np.searchsorted([0.1, 0.3, 0.6, 0.9], -even.day / (history + 1))
    counts = np.bincount(part + 5 * (even.rank > 0), minlength=10).reshape(2, 5)
    even_counts = counts.sum(axis=1, keepdims=True) * np.array([0.1, 0.2, 0.3, 0.3, 0.1])
    return list(np.log((counts + 5) / (even_counts + 5)).clip(-2, 2).ravel())


def _irregularity(purchases: Purchases) -> float:
    """How much one gap differs from the same customer's next: low for subscriptions."""
    later = np.flatnonzero(purchases.rank > 1)
    change = np.abs(np.log(purchases.gap[later] / purchases.gap[later - 1]))
    return float((change.sum() + 12) / (len(change) + 10))


def _spend_effect(purchases: Purchases, typical: float) -> float:
    """The correlation, shrunk, of a large first order with coming back."""
    spend = _relative(purchases.paid[purchases.first_row], typical)
    loyalty = np.log(purchases.order_days)
    spend, loyalty = spend - spend.mean(), loyalty - loyalty.mean()
    return float(spend @ loyalty / np.sqrt((spend @ spend + 50) * (loyalty @ loyalty + 50)))


def _anniversaries(purchases: Purchases) -> float:
    """How much more common gaps of about a year are than somewhat shorter or longer ones."""
    distance = np.abs(purchases.gap - YEAR)
    near, around = np.sum(distance <= 25), np.sum((distance > 25) & (distance <= 75))
    return float(np.log((2 * near + 10) / (around + 10)))

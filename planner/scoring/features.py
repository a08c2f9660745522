"""What the network is told about a shop and about each of its customers."""

from dataclasses import dataclass

import numpy as np

from planner.scoring.life_table import LifeTable, life_table
from planner.scoring.purchases import Purchases, Reals
from planner.scoring.seasonality import YEAR, trade

OWN_HISTORY = slice(25)
"""The columns of `customer_features` that come before those read from the shop's life tables."""


@dataclass(frozen=True)
class ShopProfile:
    first_day: int
    typical_spend: float
    """The median paid on one order day."""
    lately: LifeTable
    usually: LifeTable
    traits: Reals
    seasons: Reals
    unsteadiness: Reals
    """What makes the level hard to forecast: a short history, few repeats, swings in trade."""


def shop_profile(purchases: Purchases, today: int, ahead: int = 0) -> ShopProfile:
    """The shop as it was on `today`, for a forecast that starts `ahead` days later."""
    first_day = int(purchases.day.min())
    history = today - first_day
    paid = purchases.paid[purchases.paid > 0]
    typical_spend = float(np.median(paid)) if len(paid) else 1.0
    lately, usually = life_table(purchases, today, 60), life_table(purchases, today, YEAR)
    shop_trade = trade(purchases, today, ahead)
    tenure = today - purchases.day[purchases.first_row]
    repeats = purchases.order_days - 1
    summary = [
        np.log1p(history),
        np.clip((history - 300) / 130, 0, 1),
        np.clip((history - 600) / 200, 0, 1),
        np.log1p(min(repeats.sum(), 5_000)),
        np.log(min(len(purchases), 3_000)),
        np.log((repeats.sum() + 1) / (tenure.sum() + 300)),
        np.mean(repeats > 0),
        np.mean(repeats > 3),
        np.mean(tenure) / (history + 1),
        _irregularity(purchases),
        _spend_effect(purchases, typical_spend),
        _anniversaries(purchases),
    ]
    rates = usually.log_rate[np.ix_([0, 2, 4], [1, 3, 5, 7])].ravel()
    traits = np.concatenate([summary, rates, shop_trade.trend, shop_trade.swings])
    unsteadiness = np.array([*summary[:4], *shop_trade.swings])
    return ShopProfile(
        first_day, typical_spend, lately, usually, traits, shop_trade.seasons, unsteadiness
    )


def customer_features(purchases: Purchases, today: int, shop: ShopProfile) -> Reals:
    """A row per customer."""
    count, last = purchases.order_days, purchases.last_row
    ago = today - purchases.day
    silence, tenure = ago[last], ago[purchases.first_row]
    repeated = count > 1
    gaps = np.maximum(count - 1, 1)
    usual_gap = (tenure - silence) / gaps
    log_gap = np.log(np.maximum(purchases.gap, 1))
    mean_log_gap = purchases.total(log_gap) / gaps
    gap_spread = np.sqrt((purchases.total(log_gap**2) / gaps - mean_log_gap**2).clip(0))
    recent = 0.7 ** (count[purchases.owner] - 1 - purchases.rank) * (purchases.rank > 0)
    recent_gap = purchases.total(recent * purchases.gap) / np.maximum(purchases.total(recent), 1)
    columns = [
        np.log1p(silence),
        np.sqrt(silence),
        np.log1p(tenure),
        (tenure + 1) / (today - shop.first_day + 1),
        (silence + 1) / (tenure + 1),
        np.log(count),
        repeated,
        count > 2,
        np.log(count / (tenure + 30)),
        np.log1p(usual_gap),
        np.log1p(recent_gap),
        mean_log_gap,
        gap_spread,
        log_gap[last],
        repeated * np.log1p(silence / (usual_gap + 1)),
        repeated * np.log1p(silence / (recent_gap + 1)),
        *(np.log(purchases.total(np.exp(-ago / fade)) + 0.05) for fade in (7, 21, 60, 150, 400)),
        *(
            np.log1p(purchases.total((ago < YEAR - start) & (ago >= YEAR - end)))
            for start, end in ((-10, 35), (35, 100))
        ),
        _relative(purchases.net_sales / count, shop.typical_spend),
        _relative(purchases.paid[last], shop.typical_spend),
        *(shop.lately.rate_at(count, silence + wait) for wait in (5, 45)),
        *(shop.usually.rate_at(count, silence + wait) for wait in (5, 45, 180)),
        shop.lately.evidence_at(count, silence + 15).clip(max=6),
        shop.usually.evidence_at(count, silence + 90).clip(max=6),
    ]
    return np.array(columns, dtype=np.float32).T


def recent_pace(purchases: Purchases, today: int) -> Reals:
    """Order days per day, lately: the yardstick for the network's count of repeat orders."""
    ago = today - purchases.day
    watched = -120 * np.expm1(-ago[purchases.first_row] / 120)
    pace: Reals = (purchases.total(np.exp(-ago / 120)) + 0.1) / (watched + 30)
    return pace


def _relative(spend: Reals, typical: float) -> Reals:
    ratio: Reals = np.log((spend / typical).clip(0.05, 20))
    return ratio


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

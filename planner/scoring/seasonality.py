"""How busy the shop was in each past week, and how busy the coming ones should be.

A week's repeat orders are set against what its customers would place in an ordinary week. The log
of that ratio is a Gaussian process: waves that come back each year, good and bad spells that do
not, and a wandering level. The size of each is fitted to the shop.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from planner.scoring.purchases import Integers, Purchases, Reals

YEAR = 365
_WEEKS_A_YEAR = 365.25 / 7
_MOST_WEEKS, _WEEKS_AHEAD = 208, 105
_OLDEST_COHORT = 520
_ANY_RATE, _STEPS = 4, 5
_FADING_WEEKS = np.array([0.5, 2, 6, 20, 60, 10_000])
_SEASONS = ((8, 30), (2.5, 30), (2, 3), (0.8, 4))
"""Each kind's width in weeks, and for how many years it keeps its shape."""
_USUAL_SPREADS = np.array([0.2, 0.15, 0.07, 0.08, 0.07, 0.06, 0.2, 0.3, 0.3, 0.2, 0.2])
"""Of `_swings` and then `_ageing`, chosen on simulated shops. Each counts as one observation."""
_BUSY, _BUSY_DOUBT = 0.55, 0.3
"""A judgement: a month that its owner calls busy has 1.2 to 2.5 times the trade of the others."""


@dataclass(frozen=True)
class Demand:
    """The factor on everybody's rate of ordering. It averages 1 over the last year."""

    today: int
    weeks_seen: int
    weekly: Reals
    """The weeks seen, of which the last ends today, and then two years to come."""
    doubt: Reals
    """The covariance of the logs of `weekly`."""
    spreads: Reals
    """Of the shop's seasons, odd spells, wandering level, Christmas, drift and settling."""

    def ahead(self, lead: int) -> Reals:
        """The running total of the days to come, from 0, until a year after `lead` days."""
        daily = np.repeat(self.weekly[self.weeks_seen :], 7)
        return np.concatenate([[0], np.cumsum(daily[: lead + YEAR])])

    def trading_days(self, ago: Integers) -> Reals:
        """How long ago on a clock that runs faster in busy weeks."""
        daily = np.repeat(self.weekly[: self.weeks_seen][::-1], 7)
        gained: Reals = np.r_[0, np.cumsum(daily - 1)].take(ago, mode="clip")
        return ago + gained

    def lately(self, days: int) -> float:
        return float(self.trading_days(np.array(days))) / days

    def evened(self, purchases: Purchases) -> Purchases:
        """On that clock, with today as day 0: as if the shop had no seasons."""
        ago = self.trading_days(self.today - purchases.day)
        return replace(purchases, day=-np.rint(ago).astype(np.int64))

    def at(self, day: Integers) -> Reals:
        return self.weekly.take(self.weeks_seen - 1 - (self.today - day) // 7, mode="clip")

    def error(self, lead: int, days: int) -> float:
        """The standard deviation of the log of a window's demand over the last year's."""
        week = self.weeks_seen + np.arange(lead, lead + days) // 7
        window = np.bincount(week, self.weekly[week], len(self.weekly))
        last_year = np.zeros(len(self.weekly))
        past = slice(max(self.weeks_seen - 52, 0), self.weeks_seen)
        last_year[past] = self.weekly[past]
        contrast = window / window.sum() - last_year / last_year.sum()
        return float(np.sqrt(contrast @ self.doubt @ contrast))


def opening_day(purchases: Purchases) -> int:
    """The first day of trade, which a stray order with a mistyped year does not move."""
    first = purchases.day[purchases.first_row]
    early = np.quantile(first, 0.02, method="higher")
    return int(first[first >= early - YEAR // 2].min())


def fit_demands(
    purchases: Purchases, today: int, busy_months: frozenset[int]
) -> tuple[Demand, Demand]:
    """As the repeat orders show it, and as all orders do.

    Growth blurs the second, but it is the better guide where an export starts in a shop's mid-life,
    since old customers then look like new ones for months.
    """
    seen = int(np.clip((today - opening_day(purchases) + 1) // 7, 1, _MOST_WEEKS))
    days = np.arange(today + 1 - 7 * seen, today + 1 + 7 * _WEEKS_AHEAD).astype("datetime64[D]")
    month = days.astype("datetime64[M]").astype(np.int64) % 12 + 1
    busy = np.isin(month, list(busy_months)).reshape(-1, 7).mean(axis=1)
    swings = _swings(days[3::7])
    orders = np.bincount(np.minimum((today - purchases.day) // 7, seen), minlength=seen)[:seen]
    return (
        _demand(today, *_weekly_repeats(purchases, today, seen), swings, busy),
        _demand(today, orders[::-1].astype(float), np.ones(seen), swings, busy),
    )


def _demand(today: int, orders: Reals, ordinary: Reals, swings: Reals, busy: Reals) -> Demand:
    seen = len(orders)
    ratio, noise = _log_ratios(orders, ordinary)
    surprise, stated = ratio - _BUSY * busy[:seen], _BUSY_DOUBT**2 * np.outer(busy, busy)
    kinds = np.concatenate([swings[:, :seen, :seen], _ageing(seen)]).reshape(-1, seen**2)
    rest = stated[:seen, :seen] + _ANY_RATE + np.diag(noise)
    sizes = _USUAL_SPREADS**2
    for step in range(_STEPS + 1):
        inverse = np.linalg.inv((sizes @ kinds).reshape(seen, seen) + rest)
        pull = inverse @ surprise
        if step < _STEPS:
            # MacKay's fixed point (1992) for the likeliest variances.
            explained = sizes**2 * (kinds @ np.outer(pull, pull).ravel())
            sizes = (explained + _USUAL_SPREADS**2) / (sizes * (kinds @ inverse.ravel()) + 1)

    prior = np.tensordot(sizes[: len(swings)], swings, 1) + stated
    doubt = prior - prior[:, :seen] @ inverse @ prior[:seen]
    weekly = np.exp(_BUSY * busy + prior[:, :seen] @ pull + doubt.diagonal().clip(max=0.3) / 2)
    spreads = np.sqrt(np.add.reduceat(sizes, [0, 4, 6, 7, 9, 10]))
    return Demand(today, seen, weekly / weekly[:seen][-52:].mean(), doubt, spreads)


def _weekly_repeats(purchases: Purchases, today: int, weeks: int) -> tuple[Reals, Reals]:
    """Each week's repeat orders, and what an ordinary week would have brought. Oldest first.

    An age-period-cohort model, by proportional fitting. Orders can only change slowly with a
    customer's age, so that a shop whose customers came all at once still shows its seasons.
    """
    ago = (today - purchases.day) // 7
    joined = np.minimum(ago[purchases.first_row], _OLDEST_COHORT)
    span = max(int(joined.max()) + 1, weeks)
    counted = (purchases.rank > 0) & (ago < weeks)
    week, cohort = ago[counted], joined[purchases.owner[counted]]
    people, by_week, by_cohort, by_age = (
        np.bincount(group, minlength=span).astype(float)
        for group in (joined, week, cohort, cohort - week)
    )

    age = np.arange(span) / _FADING_WEEKS[:, None]
    # The humps are for those who seldom order soon after their first time, such as donors.
    curves = np.vstack([np.exp(-age), (age * np.exp(-age))[2:5]])
    guess = (len(week) + 1) / (curves.sum(axis=0).cumsum() @ people)
    mix, strength = np.full(len(curves), guess), people
    busyness = (np.arange(span) < weeks).astype(float)
    for sweep in range(6):
        exposure = curves @ np.correlate(strength, busyness, "full")[span - 1 :]
        for _ in range(8 if sweep else 40):
            mix = (mix * (curves @ (by_age / (mix @ curves))) + 0.01) / (exposure + 0.01 / guess)
        # A trend could be any of the three, so cohorts differ only by what the others leave.
        if sweep >= 3:
            each = np.convolve(busyness, mix @ curves)[:span]
            alike = 10 + 5 * each
            strength = people * (by_cohort + alike) / (people * each + alike)
        ordinary = np.correlate(strength, mix @ curves, "full")[span - 1 :][:weeks]
        busyness[:weeks] = (by_week[:weeks] + 3) / (ordinary + 3)
    return by_week[:weeks][::-1], ordinary[::-1] + 1e-6


def _log_ratios(orders: Reals, ordinary: Reals) -> tuple[Reals, Reals]:
    """Poisson counts as normal measurements of their log rate, and the variance of each."""
    near = np.exp(-_lags(len(orders)) / 10)
    usual = ordinary * (near @ orders + 1) / (near @ ordinary + ordinary.sum() / (orders.sum() + 1))
    # In logs, a week that the shop was shut would outweigh all the others.
    orders = np.maximum(orders, 0.12 * usual * (usual > 10))
    likely = (orders + 3) / (1 + 3 / usual)
    ratio = np.log(likely / ordinary) + orders / likely - 1
    return ratio - np.average(ratio, weights=likely), 1 / likely


def _swings(midweeks: NDArray[np.datetime64]) -> Reals:
    """The covariance between weeks of each kind of swing in demand.

    The seasons; odd weeks, odd spells and a wandering level; the turn of the year, when many shops
    shut; and the build-up to Christmas. The last two are so common that one sight is believed,
    where the same rise in spring might be growth.
    """
    *kinds, feast = _timeless_swings()[:, : len(midweeks), : len(midweeks)]
    day = (midweeks - midweeks.astype("datetime64[Y]")).astype(np.int64)
    holidays = (day >= 349) | (day < 7)
    build_ups = np.exp(-((((345 - day).clip(0)) / np.array([[20], [55]])) ** 2) / 2)
    build_ups *= np.clip((362 - day) / 14, 0, 1)
    return np.array([*kinds, feast * np.outer(holidays, holidays), build_ups.T @ build_ups])


@cache
def _timeless_swings() -> Reals:
    lag = _lags(_MOST_WEEKS + _WEEKS_AHEAD)
    years = lag / _WEEKS_A_YEAR
    apart = np.sin(np.pi * years) * _WEEKS_A_YEAR / np.pi
    seasons = [np.exp(-((apart / width) ** 2) / 2 - years / kept) for width, kept in _SEASONS]
    feast = np.exp(-np.abs(apart) / 1.5 - years / 30)
    return np.array([*seasons, lag == 0, np.exp(-lag / 1.5), np.exp(-years / 8), feast])


def _ageing(weeks: int) -> Reals:
    """The same for what is no demand: a steady drift, and the settling of the first months."""
    week = np.arange(weeks)
    drift, early = (week - weeks / 2) / _WEEKS_A_YEAR, np.exp(-week / 26)
    age = np.log(week + 6)
    settling = np.outer(early, early) * np.exp(-2 * (age[:, None] - age) ** 2)
    return np.array([np.outer(drift, drift), settling])


def _lags(weeks: int) -> Integers:
    return np.abs(np.subtract.outer(np.arange(weeks), np.arange(weeks)))

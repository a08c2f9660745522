"""Made-up seasonal shops. They share no code with those that the order model was trained on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

FOLLOW_UP = 365


@dataclass(frozen=True)
class SeasonalShop:
    ledger: pd.DataFrame
    cutoff: int
    """The ledger goes on for `FOLLOW_UP` days after it."""
    busy_months: frozenset[int]


def seasonal_shop(history: int, rng: np.random.Generator) -> SeasonalShop:
    """Gamma rates, Weibull lifetimes, steady arrivals, and a sharp or a broad peak.

    Half of the exports start with the shop, and half of the shops have good and bad months.
    """
    unseen = int(rng.choice([0, 730]))
    cutoff = unseen + history - 1
    day = np.arange(cutoff + FOLLOW_UP + 1)
    width, height = (rng.uniform(10, 22), 3) if rng.random() < 0.5 else (rng.uniform(40, 65), 1.5)
    distance = (day - rng.integers(365)) % 365 - 182
    season = 1 + height * rng.uniform(0.5, 1.2) * np.exp(-((distance / width) ** 2) / 2)
    luck = rng.lognormal(0, rng.choice([0, 0.1]), len(day) // 30 + 1)[day // 30]
    demand = season * luck / season[:365].mean()

    customers = int(np.exp(rng.uniform(np.log(2_000), np.log(50_000))) * len(day) / (cutoff + 1))
    arrivals = demand ** rng.integers(2)
    arrival = rng.choice(day, customers, p=arrivals / arrivals.sum())
    shape = rng.uniform(0.5, 2)
    rate = rng.gamma(shape, rng.uniform(1.5, 7) / 365 / shape, customers)
    lifetime = rng.uniform(250, 1200) * rng.weibull(rng.uniform(0.6, 1.5), customers)
    clock = np.r_[0, np.cumsum(demand)]
    opens, closes = (
        np.interp(t, np.arange(len(clock)), clock) for t in (arrival + 1, arrival + 1 + lifetime)
    )
    who = np.repeat(np.arange(customers), rng.poisson(rate * (closes - opens)))
    when = np.searchsorted(clock, rng.uniform(opens[who], closes[who])) - 1
    ledger = pd.DataFrame(
        {"customer": np.r_[np.arange(customers), who], "day": np.r_[arrival, when]}
    )
    ledger = ledger.assign(amount=rng.gamma(4, 20, len(ledger)).round(2), discount=0.0)

    monthly = pd.Series(season).groupby(pd.to_datetime(day, unit="D").month).mean()
    busy = monthly.index[monthly > np.sqrt(monthly.median() * monthly.max())]
    return SeasonalShop(ledger[ledger["day"] >= unseen], cutoff, frozenset(busy.tolist()))

"""Random assignment problems with every feature mixed, and their exact answers."""

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from planner.common.arrays import Floats, Ints
from planner.domain.channel import Channel
from planner.domain.offer import Offer

CHANNEL = next(iter(Channel))
Case = tuple[Floats, list[Offer], float | None]


def small_case(seed: int, most_rows: int = 40) -> Case:
    rng = np.random.default_rng(seed)
    n, k = int(rng.integers(1, most_rows + 1)), int(rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 8]))
    worth = rng.lognormal(0, 0.8, (n, 1)) * rng.uniform(0.5, 1.5, k)
    worth += rng.normal(0, rng.choice([0, 0.1, 1]), (n, k)) - rng.choice([0, 0.5])
    if rng.random() < 0.4:
        worth = np.round(worth * 2) / 2
    worth[rng.random((n, k)) < rng.choice([0, 0.1, 0.5])] = -np.inf
    offers = [_offer(rng, n) for _ in range(k)]
    return worth, offers, None if rng.random() < 0.25 else round(rng.uniform(0, 0.5) * n, 2)


def _offer(rng: np.random.Generator, n: int) -> Offer:
    cost = 0.0 if rng.random() < 0.1 else round(rng.uniform(0.05, 1.5), 2)
    least = int(rng.integers(n // 2 + 2)) if rng.random() < 0.4 else 0
    breaks = np.unique(rng.integers(1, n + 2, rng.choice([0, 0, 1, 3])))
    prices = cost * np.cumprod(rng.uniform(0.6, 1, len(breaks)))
    return Offer(
        "Offer",
        CHANNEL,
        cost,
        setup=round(rng.uniform(0, 0.15) * n, 2) if rng.random() < 0.5 else 0.0,
        min_contacts=least,
        max_contacts=least + int(rng.integers(n // 2 + 2)) if rng.random() < 0.5 else None,
        price_breaks=tuple(zip(breaks.tolist(), prices.round(2).tolist(), strict=True)),
    )


def checked_profit(case: Case, chosen: Ints) -> float:
    """What a plan earns, having checked that it breaks no limit."""
    worth, offers, budget = case
    rows = np.flatnonzero(chosen >= 0)
    counts = np.bincount(chosen[rows], minlength=len(offers)).tolist()
    cash = 0.0
    for offer, count in zip(offers, counts, strict=True):
        assert count == 0 or count >= offer.min_contacts
        assert offer.max_contacts is None or count <= offer.max_contacts
        cash += offer.cash(count)
    assert budget is None or cash <= budget + 1e-8
    assert np.isfinite(worth[rows, chosen[rows]]).all()
    return float(worth[rows, chosen[rows]].sum()) - cash


def by_bars(worth: Floats, bars: Floats) -> Ints:
    surplus = worth - bars
    return np.where(surplus.max(axis=1) > 0, surplus.argmax(axis=1), -1)


def exact_profit(case: Case) -> float:
    """By HiGHS. Variables: household × offer, then each price's run, then whether it is used."""
    worth, offers, budget = case
    n, k = worth.shape
    runs = [
        (
            j,
            max(start, offer.min_contacts),
            n if offer.max_contacts is None else offer.max_contacts,
            price,
            offer.setup,
        )
        for j, offer in enumerate(offers)
        for start, price in ((1, offer.cost), *offer.price_breaks)
    ]
    owner, least, most, prices, setups = np.array(runs, dtype=float).T
    owns, each = (owner == np.arange(k)[:, None]) * 1.0, np.eye(len(runs))
    rules = [
        ([np.kron(np.eye(n), np.ones(k)), None, None], 0, 1),
        ([np.tile(np.eye(k), n), -owns, None], 0, 0),
        ([None, None, owns], 0, 1),
        ([None, each, -each * least], 0, np.inf),
        ([None, each, -each * most], -np.inf, 0),
        ([None, prices[None], setups[None]], 0, np.inf if budget is None else budget),
    ]
    blocks = [[b if b is None else sparse.coo_array(b) for b in line] for line, _, _ in rules]
    heights = [n, k, k, len(runs), len(runs), 1]
    low, high = (np.repeat([rule[side] for rule in rules], heights) for side in (1, 2))
    allowed = np.isfinite(worth).ravel()
    result = milp(
        np.concatenate((-np.where(allowed, worth.ravel(), 0), prices, setups)),
        constraints=LinearConstraint(sparse.block_array(blocks), low, high),
        integrality=np.ones(n * k + 2 * len(runs)),
        bounds=Bounds(0, np.concatenate((allowed, np.full(len(runs), n), np.ones(len(runs))))),
        options={"mip_rel_gap": 1e-7},
    )
    assert result.success
    taken = result.x[: n * k].reshape(n, k)
    return checked_profit(case, by_bars(taken, np.full(k, 0.5)))

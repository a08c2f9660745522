"""Known effects laid on real orders: `python -m benchmarks.measuring_cases DATA_FOLDER`.

Each case is imported, planned, launched and measured by the planner's own workflows.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.rehearsal import CARD, COST, COUPON, MARGIN, OFF, Rehearsal
from planner.domain.audience import Filter, SavedAudience
from planner.domain.terms import Terms
from planner.measuring.campaign.earned import Finding
from planner.measuring.campaign.results import Result
from planner.workflows.audiences import audiences
from planner.workflows.campaigns import plan

Case = tuple[Result, float]
"""With the true profit."""


def borrowing(data: Path, folder: Path, draw: int) -> tuple[Rehearsal, float]:
    """A coupon only moves a quarter of the orders of days 31 to 90 into the window."""
    shop, random = Rehearsal(data, "cdnow", folder, "1997-10-01", 3), np.random.default_rng(draw)
    sent = shop.launch(f"Coupon {draw}", COUPON, Terms(MARGIN, holdout=0.3, everyone=True))
    orders = shop.future[shop.future["day"] < 90].copy()
    moved = orders["customer_id"].isin(sent["customer_id"]) & (orders["day"] >= 30)
    moved &= random.random(len(orders)) < 0.25
    orders.loc[moved, "day"] = random.integers(0, 30, moved.sum())
    orders["discount"] = (OFF * orders["amount"] * moved).round(2)
    shop.load(orders.assign(amount=orders["amount"] - orders["discount"]))
    return shop, -COST * len(sent) - orders["discount"].sum()


def borrowed(data: Path, folder: Path, draw: int) -> Case:
    shop, truth = borrowing(data, folder, draw)
    return shop.measure(f"Coupon {draw}", 90), truth


def won_back(data: Path, folder: Path, draw: int) -> Case:
    """A card wins one in 100 of the lapsed, who then order in a quarter of the next months."""
    shop, random = Rehearsal(data, "cdnow", folder, "1997-10-01", 3), np.random.default_rng(draw)
    audiences.save_audience(shop.workspace, SavedAudience("Gone", (Filter("last-order", "180+"),)))
    sent = shop.launch(
        f"Back {draw}", CARD, Terms(MARGIN, audience="Gone", holdout=0.5, everyone=True)
    )
    won = sent[random.random(len(sent)) < 0.01]
    who, month = np.nonzero(random.random((len(won), 9)) < [1] + [0.25] * 8)
    extra = won.iloc[who][["customer_id"]].assign(
        amount=won["order_value"].to_numpy()[who],
        day=30 * month + random.integers(0, 30, len(who)),
        discount=0.0,
    )
    shop.load(pd.concat([shop.future[shop.future["day"] < 270], extra]))
    truth = MARGIN * extra["amount"].sum() - COST * len(sent)
    return shop.measure(f"Back {draw}", 270), truth


def few_cards(data: Path, folder: Path, draws: int) -> Iterator[Case]:
    """28 cards do nothing to the largest customers of a wholesaler. Each draw is cancelled."""
    shop = Rehearsal(data, "online_retail2", folder, "2011-09-11")
    shop.load(shop.future)
    for draw in range(draws):
        sent = shop.launch(f"Few {draw}", CARD, Terms(MARGIN, budget=24, holdout=0.5))
        yield shop.measure(f"Few {draw}", 30), -COST * len(sent)
        plan.cancel(shop.workspace, f"Few {draw}")


def _show(name: str, cases: Iterable[Case]) -> None:
    found = [(result.earned, truth) for result, truth in cases if result.earned]
    figures = pd.DataFrame(
        [(e.window.value, e.lasting.value, e.likely, truth) for e, truth in found],
        columns=["window", "measured", "stated", "true"],
    )
    holds = sum(e.lasting.low <= truth <= e.lasting.high for e, truth in found)
    print(f"\n{name}: the interval holds the truth in {holds} of {len(found)} draws")
    print(figures.agg(["mean", "min", "max"]).round().to_string())
    print("by the window:", dict(Counter(Finding.of(e.window).value for e, _ in found)))
    print("verdicts:", dict(Counter(e.finding.value for e, _ in found)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds orders/cdnow.csv.gz")
    parser.add_argument("--draws", type=int, default=10)
    arguments = parser.parse_args()
    data, draws = arguments.data, arguments.draws
    with tempfile.TemporaryDirectory() as name:
        for case in (borrowed, won_back):
            _show(case.__name__, (case(data, Path(name), draw) for draw in range(draws)))
        _show("few_cards", few_cards(data, Path(name), 8 * draws))


if __name__ == "__main__":
    main()

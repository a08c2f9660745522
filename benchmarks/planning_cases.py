"""Plans beside known effects on real orders: `python -m benchmarks.planning_cases DATA_FOLDER`."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring_cases import borrowing
from benchmarks.rehearsal import CARD, COST, COUPON, MARGIN, OFF, Rehearsal
from planner.domain.terms import Terms
from planner.planning.results import Forecast
from planner.workflows import offers

Case = tuple[str, Forecast, float]
"""With the true profit."""


def after_borrowing(data: Path, folder: Path, draw: int) -> Iterator[Case]:
    """The next plan for a coupon that only moved a quarter of two months' orders forward."""
    shop, _ = borrowing(data, folder, draw)
    forecast, sent = shop.plan("Next", COUPON, Terms(MARGIN), 90)
    moved = 0.25 * shop.sales(sent, 120, 180)
    yield "cdnow, after a coupon that only borrowed", forecast, -COST * len(sent) - OFF * moved


def more_trips(data: Path, folder: Path, draw: int) -> Iterator[Case]:
    """A card makes weekly shoppers come 15% more often, and one test has seen it."""
    shop, random = Rehearsal(data, "journey", folder, "2017-06-01"), np.random.default_rng(draw)
    sent = shop.launch(f"Test {draw}", CARD, Terms(MARGIN, holdout=0.5, everyone=True))
    orders = shop.future[shop.future["day"] < 120]
    extra = orders[orders["customer_id"].isin(sent["customer_id"]) & (orders["day"] < 30)]
    extra = extra[random.random(len(extra)) < 0.15]
    shop.load(pd.concat([orders, extra.assign(day=random.integers(0, 30, len(extra)))]))
    forecast, sent = shop.plan("Next", CARD, Terms(MARGIN), 120)
    truth = 0.15 * MARGIN * shop.sales(sent, 120, 150) - COST * len(sent)
    yield "journey, 15% more trips, after a test", forecast, truth


def no_effect(data: Path, folder: Path, draw: int) -> Iterator[Case]:
    """Month after month a card is launched, and nothing is sent."""
    shop = Rehearsal(data, "journey", folder, "2017-06-01")
    for month in range(6):
        name, day = f"Month {month} {draw}", 30 * month
        forecast, sent = shop.plan(name, CARD, Terms(MARGIN), day)
        yield f"journey, no effect, month {month + 1}", forecast, -COST * len(sent)
        if forecast.sends:
            shop.launch(name, CARD, Terms(MARGIN), day)
        shop.load(shop.future[shop.future["day"] < day + 30])


def every_order(data: Path, folder: Path, draw: int) -> Iterator[Case]:
    """Half of all orders take 10% off, and nobody is moved."""
    shop = Rehearsal(data, "journey", folder, "2017-06-01")
    offer = replace(CARD, name="every", percent_off=0.1, every_order=True, lift=0)
    offers.add_offer(shop.workspace, offer)
    forecast, sent = shop.plan(f"Every {draw}", offer, Terms(MARGIN, everyone=True))
    given = offer.use * offer.percent_off * shop.sales(sent, 0, 30)
    yield "journey, 10% off every order", forecast, -COST * len(sent) - given


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds orders/cdnow.csv.gz")
    parser.add_argument("--draws", type=int, default=5)
    arguments, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        for case in (after_borrowing, more_trips, no_effect, every_order):
            for draw in range(arguments.draws):
                for name, forecast, truth in case(arguments.data, Path(folder), draw):
                    e = forecast.earnings
                    held = forecast.holdout / max(forecast.holdout + e.contacts, 1)
                    figures = e.contacts, 100 * held, e.profit, e.profit_low, e.profit_high
                    holds = e.profit_low <= truth <= e.profit_high
                    rows.append((name, *figures, 100 * e.chance_of_loss, truth, 100 * holds))
    columns = [
        "case",
        "contacts",
        "% held",
        "stated",
        "low",
        "high",
        "% loss",
        "true",
        "% in range",
    ]
    means = pd.DataFrame(rows, columns=columns).groupby("case", sort=False).mean()
    print(means.to_string(float_format="{:,.0f}".format))


if __name__ == "__main__":
    main()

"""Measured profit against known truth: `python -m benchmarks.measuring [DATA_FOLDER]`."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.results import Finding
from planner.measuring.campaign.rewards import Sent
from planner.simulation.mailing import MARGIN, TrueResponse, World, mail

WORLDS = {
    "no effect": World(TrueResponse.NONE),
    "harmful": World(TrueResponse.HARMFUL),
    "odds x 1.5": World(TrueResponse.ODDS),
    "+3 points": World(TrueResponse.POINTS),
    "only the unlikely respond": World(TrueResponse.UNLIKELY),
    "larger orders, no more": World(TrueResponse.BASKET),
    "20% off, recorded": World(TrueResponse.ODDS, percent_off=0.2),
    "20% off, not recorded": World(TrueResponse.ODDS, percent_off=0.2, recorded=False),
    "20% off, no effect": World(TrueResponse.NONE, percent_off=0.2, recorded=False),
    "very skewed orders": World(TrueResponse.ODDS, skew=1.2),
    "one huge order": World(TrueResponse.ODDS, huge_order=True),
}


def judged(world: World, runs: int, seed: int) -> tuple[float, float]:
    """How often the interval holds the truth, and "paid" is said at a cost that leaves nothing."""
    random, held, paid = np.random.default_rng(seed), 0, 0
    for _ in range(runs):
        contacts, orders, truth = mail(world, random)
        offer = Sent(Offer("card", Channel.MAIL, 0, percent_off=world.percent_off), truth)
        profit = Tally(contacts, orders, [offer], MARGIN).profit()
        assert profit is not None
        held += profit.low <= 0 <= profit.high
        paid += Finding.of(profit) is Finding.PAID
    return held / runs, paid / runs


def simulated(runs: int) -> None:
    designs = [(size, unequal) for size in (2_000, 20_000) for unequal in (False, True)]
    print(f"Interval holds the truth / zero profit called paid, in {runs:,} runs each")
    print(" " * 26, *(f"{n:>7,} {'unequal' if u else 'equal':7}" for n, u in designs), "   all")
    table = []
    for row, (name, world) in enumerate(WORLDS.items()):
        cells = [
            judged(replace(world, customers=size, unequal=unequal), runs, 10 * row + column)
            for column, (size, unequal) in enumerate(designs)
        ]
        table.append(np.vstack([cells, np.mean(cells, 0)]))
        _show(name, table[-1])
    _show("all", np.mean(table, 0))


def _show(name: str, cells: Floats) -> None:
    print(f"{name:26}", *(f"{held:7.1%} /{paid:5.1%} " for held, paid in cells), flush=True)


def hillstrom(folder: Path) -> None:
    people = pd.read_csv(folder / "campaigns" / "hillstrom.csv.gz")
    for arm, published in (("Mens E-Mail", 0.77), ("Womens E-Mail", 0.42)):
        test = people[people["segment"].isin([arm, "No E-Mail"])]
        contacts = pd.DataFrame(
            {"household": test.index, "held_out": test["segment"] != arm}
        ).assign(
            offer=0,
            probability=0.5,
            p_without=0.01,
            order_value=test["history"],
            gain=0.0,
            tier=test["history_segment"].astype("category"),
            responded=False,
        )
        spent = test.loc[test["spend"] > 0, "spend"]
        orders = pd.DataFrame({"household": spent.index, "amount": spent}).assign(
            discount=0.0, recorded=True, redeemed=np.nan, purchase=True
        )
        found = Tally(contacts, orders, [Sent(Offer(arm, Channel.MAIL, 0), 0)], 1).effects().overall
        assert found.extra_sales is not None
        value, low, high = (x / found.contacts for x in vars(found.extra_sales).values())
        print(f"{arm}: {value:+.3f} ({low:+.2f} to {high:+.2f}) a head; published {published:+}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="Holds campaigns/hillstrom.csv.gz.")
    parser.add_argument("--runs", type=int, default=400)
    arguments = parser.parse_args()
    if arguments.folder:
        hillstrom(arguments.folder)
    simulated(arguments.runs)

"""Measured profit against known truth: `python -m benchmarks.measuring [DATA_FOLDER]`."""

import argparse
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.measuring.campaign.earned import Earned, Finding
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.rewards import Sent
from planner.simulation.mailing import MadeUpMailing, TrueAftermath, TrueResponse, World, mail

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
TINY = {
    f"{size} wholesalers, {share:.0%} mailed": World(
        TrueResponse.NONE, size, contacted=share, wholesale=True
    )
    for size, share in ((16, 0.5), (35, 0.8), (56, 0.5), (200, 0.5))
}


def judged(world: World, runs: int, seed: int) -> tuple[float, float]:
    """How often the interval holds the truth, and "paid" is said at a cost that leaves nothing."""
    random, held, paid = np.random.default_rng(seed), 0, 0
    for _ in range(runs):
        mailing = mail(world, random)
        earned = _earned(world, mailing, mailing.lasting)
        held += earned.lasting.low <= 0 <= earned.lasting.high
        paid += earned.finding is Finding.PAID
    return held / runs, paid / runs


def _earned(world: World, mailing: MadeUpMailing, cost: float) -> Earned:
    offer = Sent(Offer("card", Channel.MAIL, 0, percent_off=world.percent_off), cost)
    earned = Tally(mailing.contacts, mailing.orders, [offer]).earned(
        mailing.later, world.days_after
    )
    assert earned is not None
    return earned


def lasting(runs: int) -> None:
    print(f"Odds x 1.5 on 20,000, at a quarter of the window's gain in cost, in {runs:,} runs each")
    print("afterwards  days   holds  paid by the window, in the end   at zero profit")
    for row, (aftermath, days) in enumerate(product(TrueAftermath, (60, 335))):
        world = World(TrueResponse.ODDS, 20_000, aftermath=aftermath, days_after=days)
        random, found = np.random.default_rng(200 + row), []
        for _ in range(runs):
            mailing = mail(world, random)
            earned = _earned(world, mailing, mailing.profit / 4)
            even = earned.plus(mailing.profit / 4 - mailing.lasting)
            findings = Finding.of(earned.window), earned.finding, even.finding
            holds = even.lasting.low <= 0 <= even.lasting.high
            found.append([holds, *(each is Finding.PAID for each in findings)])
        shares = (f"{share:12.1%}" for share in np.mean(found, 0))
        print(f"{aftermath.name.lower():9}{days:5}", *shares, flush=True)


def tiny(runs: int) -> None:
    print(f"No effect, in {runs:,} runs each: holds / paid, and the headline's error over the raw")
    for row, (name, world) in enumerate(TINY.items()):
        random = np.random.default_rng(300 + row)
        found = [_earned(world, mail(world, random), 0) for _ in range(runs)]
        holds = np.mean([each.window.low <= 0 <= each.window.high for each in found])
        paid = np.mean([each.finding is Finding.PAID for each in found])
        error = sum(abs(e.likely) for e in found) / sum(abs(e.window.value) for e in found)
        print(f"{name:30}{holds:7.1%} /{paid:5.1%}{error:7.0%}", flush=True)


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
            expected_orders=0.01,
            margin=1.0,
            later=0.0,
            order_value=test["history"],
            gain=0.0,
            tier=test["history_segment"].astype("category"),
            responded=False,
        )
        spent = test.loc[test["spend"] > 0, "spend"]
        orders = pd.DataFrame({"household": spent.index, "amount": spent}).assign(
            discount=0.0, recorded=True, redeemed=np.nan, purchase=True
        )
        found = Tally(contacts, orders, [Sent(Offer(arm, Channel.MAIL, 0), 0)]).effects().overall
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
    lasting(arguments.runs)
    tiny(4 * arguments.runs)

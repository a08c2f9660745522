"""Eight campaigns in a row on a shop whose true response the planner cannot see:
`python -m benchmarks.learning_loop DATA_FOLDER`.

The shop has cdnow's customers, with their chances from the order model and three times their order
values. Each campaign is scored by its true expected profit, so holdouts and exploring are paid for.
"""

import argparse
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.public_shops import load_shop
from planner.common.arrays import Floats
from planner.common.units import day_date
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.planning import segments
from planner.planning.candidates import Audience, Candidates
from planner.planning.effect.beliefs import Lessons
from planner.planning.effect.trials import Sending, Trial, stretches_until
from planner.planning.test_design.design import design
from planner.scoring.forecast import forecast_orders

CARD = Offer("Postcard", Channel.MAIL, 0.85)
TERMS = Terms(margin=0.5)
CAMPAIGNS, DAYS_APART = 8, 45
ORDER_SPREAD = 0.5


@dataclass(frozen=True)
class Truth:
    name: str
    contacted: Callable[[Floats, Floats], Floats]
    """The chance of ordering, from that without the contact and the days since the last order."""
    misjudged: bool = False
    """The forecast is off, by another level in each campaign and most for the lapsed."""


def odds(p: Floats, ratio: Floats | float) -> Floats:
    return p * ratio / (1 + p * (ratio - 1))


def lapsed(boundary: int) -> Truth:
    return Truth(
        f"2.5, lapsed {boundary} days only",
        lambda p, days: odds(p, np.where(days > boundary, 2.5, 1)),
    )


TARGETS = (
    Truth("odds ratio 1.3", lambda p, _: odds(p, 1.3)),
    Truth("odds ratio 1.8", lambda p, _: odds(p, 1.8)),
    Truth("+3 points", lambda p, _: np.minimum(p + 0.03, 1)),
    *map(lapsed, (90, 180, 365)),
    Truth("no effect", lambda p, _: p),
    Truth("harm, 0.8", lambda p, _: odds(p, 0.8)),
)
OTHERS = (
    Truth("1.8, last 60 days only", lambda p, days: odds(p, np.where(days <= 60, 1.8, 1))),
    Truth("2, 120 to 270 days only", lambda p, days: odds(p, 1 + (abs(days - 195) < 75))),
    Truth("1.8, but 0.7 above 30%", lambda p, _: odds(p, np.where(p > 0.3, 0.7, 1.8))),
    Truth("1.3, forecast off", lambda p, _: odds(p, 1.3), misjudged=True),
    Truth("no effect, forecast off", lambda p, _: p, misjudged=True),
)


def load(data: Path, chance_days: int) -> Audience:
    ledger = load_shop(data, "cdnow").ledger
    last, customers = day_date(int(ledger["day"].max())), np.unique(ledger["customer"])
    forecast = forecast_orders(ledger, customers, last, chance_days, check=False)
    people = forecast.customers[["p_buy", "order_value", "orders", "days_since", "rfm", "segment"]]
    people = people.assign(
        p_early=people["p_buy"],
        expected_orders=people["p_buy"],
        order_value=3 * people["order_value"],
    )
    return Audience(people, {}, forecast.outlook)


def run(shop: Audience, truth: Truth, size: int, seed: int) -> Floats:
    """A row for each campaign: the share contacted, then the profit of the planner, of one who
    knows the truth, of contacting everyone and of contacting the best RFM fifth."""
    random = np.random.default_rng(seed)
    people = shop.people.sample(size, random_state=random, ignore_index=True)
    people = people.assign(household=people.index, **{"destination:mail": people.index})
    forecast, value, days = (
        people[c].to_numpy(float) for c in ("p_buy", "order_value", "days_since")
    )
    fifth = segments.best_fifth(np.lexsort((days, -people["rfm"])))
    tests: list[tuple[int, pd.DataFrame]] = []
    rows = []
    for campaign in range(CAMPAIGNS):
        p_without = forecast
        if truth.misjudged:
            p_without = odds(forecast, random.lognormal(0.2, 0.3) * np.where(days > 180, 1.5, 1))
        p_with = truth.contacted(p_without, days)
        gain = (p_with - p_without) * value * TERMS.margin - CARD.cost

        known = replace(
            shop,
            people=people,
            lessons=Lessons(
                [_trial(drawn, (campaign - when) * DAYS_APART - 30) for when, drawn in tests]
            ),
        )
        candidates = Candidates.of(known, [CARD], TERMS)
        choice = design(candidates, TERMS, int(random.integers(2**32))).choice
        person, chosen = candidates.people.index.to_numpy(), choice.chosen
        sent = person[choice.contacted]
        rows.append((len(sent) / size, *(gain[who].sum() for who in (sent, gain > 0, ..., fifth))))

        if len(sent):
            who, held = person[chosen], choice.held[chosen]
            bought = random.random(len(who)) < np.where(held, p_without[who], p_with[who])
            basket = random.lognormal(-(ORDER_SPREAD**2) / 2, ORDER_SPREAD, len(who))
            customers = candidates.values[0].customers.take(chosen)
            drawn = pd.DataFrame(asdict(customers)).assign(
                held_out=held,
                probability=choice.probability[chosen],
                orders=bought,
                sales=bought * value[who] * basket,
                rewards=np.nan,
                offer=0,
            )
            for month in range(1, CAMPAIGNS * DAYS_APART // 30):
                drawn[month] = (random.random(len(who)) < p_without[who]) * value[who]
            tests.append((campaign, drawn))
    return np.array(rows)


def _trial(drawn: pd.DataFrame, age: int) -> Trial:
    """With the whole months that have followed it, in which the contact did nothing more."""
    stretches = stretches_until(age // 30 * 30)
    later = {
        name: sum(drawn[month] for month in range(first // 30 + 1, last // 30 + 1))
        for name, (first, last) in stretches.items()
    }
    return Trial.of([(Sending.of(None, CARD), CARD)], drawn.assign(**later), age, stretches)


def report(shop: Audience, truths: tuple[Truth, ...], size: int, runs: int, first: int) -> None:
    print(
        f"\n{size:,} customers, {runs} runs; profit per campaign, in campaigns 5 to 8 unless said"
    )
    columns = ("planner", "knowing", "everyone", "RFM fifth", "share", "±", "share 1-8", "contacts")
    print(f"{'':28}" + "".join(f"{name:>10}" for name in columns) + "  planner, 1 to 8")
    late_sum, whole_sum = np.zeros((2, 5))
    for truth in truths:
        results = np.array([run(shop, truth, size, first + seed) for seed in range(runs)])
        late, whole = results[:, 4:].mean(axis=(0, 1)), results.mean(axis=(0, 1))
        late_sum, whole_sum = late_sum + late, whole_sum + whole
        error = results[:, 4:, 1].mean(axis=1).std() / np.sqrt(runs)
        parts = ((late[1], late[2]), (error, late[2]), (whole[1], whole[2]))
        print(
            f"{truth.name:28}"
            + "".join(f"{profit:10,.0f}" for profit in late[1:])
            + "".join(f"{part / best:10.1%}" if best else f"{'–':>10}" for part, best in parts)
            + f"{late[0]:10.1%} "
            + "".join(f"{profit:7,.0f}" for profit in results[:, :, 1].mean(axis=0)),
            flush=True,
        )
    for name, total in (("sum", late_sum), ("sum, campaigns 1 to 8", whole_sum)):
        print(f"{name:28}" + "".join(f"{profit:10,.0f}" for profit in total[1:]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds orders/cdnow.csv.gz")
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--customers", type=int, nargs="+", default=[20_000, 2_000])
    parser.add_argument("--seed", type=int, default=2000, help="of the first run")
    parser.add_argument("--others", action="store_true", help="shapes that the prior lacks")
    parser.add_argument(
        "--chance-days", type=int, default=30, help="take the chances over so many days"
    )
    parser.add_argument("--only", nargs="+", default=[""], help="effects with this in their name")
    options = parser.parse_args()
    known = OTHERS if options.others else TARGETS
    truths = tuple(truth for truth in known if any(part in truth.name for part in options.only))
    shop = load(options.data, options.chance_days)
    with threadpool_limits(1):
        for size in options.customers:
            report(shop, truths, size, options.runs, options.seed)


if __name__ == "__main__":
    main()

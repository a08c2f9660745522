"""How often a plan's 80% range holds its true profit: `python -m benchmarks.ranges`.

Each run draws a shop of 2,000 to 50,000 customers and one kind of effect, of a size drawn too, and
mails it a few times with the planner's own holdouts.
"""

import argparse

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.mailing_loop import LEAD, Mailer
from benchmarks.responsive_shop import CARD, MARGIN, OFFERS, Response, Shop
from planner.domain.terms import Terms

KINDS = ("borrowed", "lasting", "worn", "on regulars only", "none", "harmful")
CAMPAIGNS = 4


def response_of(kind: str, random: np.random.Generator) -> Response:
    def both(low: float, high: float) -> tuple[float, float]:
        """The coupon adds up to twice as much as the card."""
        rise = random.uniform(low, high)
        return 1 + rise, 1 + rise * random.uniform(1, 2)

    use = random.uniform(0.2, 0.9)
    revived = random.uniform(0.002, 0.02)
    return {
        "borrowed": Response(both(0.1, 1), borrowed=random.uniform(0.3, 1), use=use),
        "lasting": Response(
            both(0.1, 0.6), revived=(revived,) * 2, stay=random.uniform(0.5, 3), borrowed=0, use=use
        ),
        "worn": Response(both(0.1, 1), wear=0.9, wear_days=random.uniform(20, 90), use=use),
        "on regulars only": Response(pace=both(0.05, 0.3), regulars=0.6, borrowed=0.2, use=use),
        "none": Response(use=use),
        "harmful": Response((random.uniform(0.75, 0.97),) * 2, use=use),
    }[kind]


def run(seed: int) -> list[dict[str, object]]:
    random, kind = np.random.default_rng(seed), KINDS[seed % len(KINDS)]
    customers = round(np.exp(random.uniform(np.log(2000), np.log(50_000))))
    shop = Shop(customers, seed, history=int(random.integers(400, 900)))
    mailer = Mailer(shop, response_of(kind, random), OFFERS if random.random() < 0.5 else (CARD,))
    budget = customers * random.uniform(0.03, 0.2) if random.random() < 0.7 else None
    apart, rows = int(random.integers(31, 70)), []
    for turn in range(CAMPAIGNS):
        plan, truth = mailer.mail(
            shop.start + LEAD + turn * apart, Terms(MARGIN, budget), seed + turn
        )
        said = plan.earnings
        if plan.sends:
            row = {"kind": kind, "turn": "later" if turn else "first", "lost": truth < 0}
            row |= {"below": truth < said.profit_low - 1e-6, "above": truth > said.profit_high}
            rows.append(row | {"stated loss": said.chance_of_loss})
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=240)
    parser.add_argument("--seed", type=int, default=12_000, help="of the first run")
    options = parser.parse_args()
    with threadpool_limits(1):
        runs = range(options.seed, options.seed + options.runs)
        plans = pd.DataFrame([row for seed in runs for row in run(seed)])
    plans["held"] = ~(plans["below"] | plans["above"])
    shares = ["held", "below", "above", "stated loss", "lost"]
    for by in (["turn"], ["kind", "turn"]):
        table = (100 * plans.groupby(by)[shares].mean()).assign(plans=plans.groupby(by).size())
        print(table.to_string(float_format="{:.0f}".format), end="\n\n")
    safe = plans[plans["stated loss"] < 0.05]
    print(f"Of {len(safe)} plans that stated under 5% chance of loss, {safe['lost'].sum()} lost.")


if __name__ == "__main__":
    main()

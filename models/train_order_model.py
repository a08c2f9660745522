"""Rebuilds the bundled order model from simulated shops: `python -m models.train_order_model`."""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import joblib
import numpy as np
from scipy.optimize import minimize

from models.order_examples import simulate_examples, sometimes_named
from models.order_fitting import fit_network
from planner.scoring.level import Z_80, error_inputs, level_variance
from planner.scoring.network import FILE_NAME, Network
from planner.scoring.purchases import Reals, read_ledger
from planner.scoring.shop_model import fit_shop
from planner.simulation.variety import FOLLOW_UP, random_shop

SEED = 1
_STUDENT_80 = 1.4759
_RIDGE = 300
"""Chosen by cross-validation on the simulated shops."""


def simulate_misses(network: Network, shops: int, rng: np.random.Generator) -> Reals:
    """A row per window: the log miss in buyers, its variance by chance, and `error_inputs`."""
    rows = []
    for _ in range(shops):
        shop = random_shop(rng)
        purchases = read_ledger(shop.ledger, shop.as_of + FOLLOW_UP)
        known = purchases.until(shop.as_of)
        model = fit_shop(network, known, shop.as_of, sometimes_named(shop, rng))
        for lead in (0, int(rng.integers(70)), int(rng.integers(366))):
            first_day = shop.as_of + lead + 1
            wait = purchases.wait_after(first_day - 1)[
                purchases.known_by(shop.as_of)[purchases.known_by(first_day - 1)]
            ]
            for days in (30, int(7 * 52 ** rng.random())):
                p_buy = model.expect(first_day, days).p_buy
                forecast = p_buy.sum() + 0.5
                miss = np.log((np.sum(wait <= days) + 0.5) / forecast)
                by_chance = (p_buy @ (1 - p_buy) + 0.5) / forecast**2
                inputs = error_inputs(model.profile, model.lead(first_day), days, p_buy)
                rows.append([miss, by_chance, *inputs])
    return np.array(rows)


def fit_level_error(misses: Reals) -> Reals:
    squares, by_chance, inputs = misses[:, 0] ** 2, misses[:, 1], misses[:, 2:]
    start = np.zeros((inputs.shape[1], 2))
    start[:3] = [[0, np.log(0.07)], [1, 0], [1, 1]]

    def surprise(weights: Reals) -> float:
        # Student's t with five degrees of freedom, so that a few wild shops do not set the range,
        # scaled so that its 80% range is that of a normal distribution with this variance.
        variance = (level_variance(weights, inputs) + by_chance) * (Z_80 / _STUDENT_80) ** 2
        ridge = _RIDGE * np.sum((weights - start.ravel())[2:] ** 2) / len(misses)
        return float(np.mean(np.log(variance) / 2 + 3 * np.log1p(squares / variance / 5)) + ridge)

    return np.asarray(minimize(surprise, start.ravel()).x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shops", type=int, default=14_000)
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name(FILE_NAME))
    options = parser.parse_args()
    simulating, fitting, checking = np.random.default_rng(SEED).spawn(3)
    network = fit_network(simulate_examples(options.shops, simulating), options.epochs, fitting)
    error_weights = fit_level_error(simulate_misses(network, options.shops // 10, checking))
    joblib.dump(asdict(replace(network, error_weights=error_weights)), options.out)


if __name__ == "__main__":
    main()

"""Rebuilds the bundled order model from simulated shops: `python -m models.train_order_model`."""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import joblib
import numpy as np
from scipy.optimize import minimize

from models.order_examples import simulate_examples
from models.order_fitting import fit_network
from planner.scoring.features import shop_profile
from planner.scoring.level import error_inputs
from planner.scoring.network import FILE_NAME, Network
from planner.scoring.periods import chance_within
from planner.scoring.purchases import Reals, read_ledger
from planner.simulation.variety import random_shop

SEED = 1


def fit_level_error(network: Network, shops: int, rng: np.random.Generator) -> Reals:
    """Regresses the size of the miss in the number of buyers, on shops not trained on."""
    inputs, misses, by_chance = [], [], []
    for _ in range(shops):
        shop = random_shop(rng)
        purchases = read_ledger(shop.ledger, shop.as_of + 365)
        known, wait = purchases.until(shop.as_of), purchases.wait_after(shop.as_of)
        profile = shop_profile(known, shop.as_of)
        hazards = network.curves(known, shop.as_of, profile).hazards
        for days in (7, 14, 30, 60, 90, 180, 365):
            p_buy = chance_within(hazards, days)
            forecast = p_buy.sum() + 0.5
            inputs.append(error_inputs(profile, days, p_buy))
            misses.append(np.log((np.sum(wait <= days) + 0.5) / forecast))
            by_chance.append((p_buy @ (1 - p_buy) + 0.5) / forecast**2)
    design, squares, noise = np.array(inputs), np.square(misses), np.array(by_chance)

    def surprise(weights: Reals) -> float:
        # Student's t with five degrees of freedom, so that a few wild shops do not set the range,
        # scaled so that its 80% range is that of a normal distribution with this variance.
        variance = (np.exp(2 * design @ weights) + noise) * (1.2816 / 1.4759) ** 2
        return float(np.mean(np.log(variance) / 2 + 3 * np.log1p(squares / variance / 5)))

    start = np.r_[np.log(0.2), np.zeros(design.shape[1] - 1)]
    return np.asarray(minimize(surprise, start).x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shops", type=int, default=16_000)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name(FILE_NAME))
    options = parser.parse_args()
    simulating, fitting, checking = np.random.default_rng(SEED).spawn(3)
    network = fit_network(simulate_examples(options.shops, simulating), options.epochs, fitting)
    error_weights = fit_level_error(network, options.shops // 10, checking)
    joblib.dump(asdict(replace(network, error_weights=error_weights)), options.out)


if __name__ == "__main__":
    main()

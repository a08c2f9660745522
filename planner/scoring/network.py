"""The bundled network: plain arrays, scored with numpy. `models/order_model.md` is its card."""

from dataclasses import dataclass
from functools import cache

import joblib
import numpy as np

from planner.common.bundled import bundled
from planner.scoring.features import ShopProfile, customer_features, recent_pace
from planner.scoring.periods import LENGTHS, PERIODS
from planner.scoring.purchases import Purchases, Reals

FILE_NAME = "order_model.joblib"
USUAL_DAILY_HAZARD = 0.002
_LONGEST_SILENCE = 1_000
"""Few simulated customers are silent for longer, so from here on chances fade by rule."""


@dataclass(frozen=True)
class Curves:
    """A row per customer. `hazards` and `repeats` have a column per period."""

    hazards: Reals
    """The cumulative hazard of the customer's next order."""
    repeats: Reals
    """The expected number of order days after that one."""
    features: Reals
    summary: Reals
    """The last hidden layer."""


@dataclass(frozen=True)
class Network:
    lowest: Reals
    highest: Reals
    centre: Reals
    scale: Reals
    weights: list[Reals]
    biases: list[Reals]
    error_weights: Reals
    """A regression for the log of the level's error on simulated shops: see `level.py`."""

    def standardised(self, inputs: Reals) -> Reals:
        """Inputs beyond those of the simulated shops are held at the edge."""
        held: Reals = inputs.clip(self.lowest, self.highest)
        held -= self.centre
        held /= self.scale
        return held

    def layers(self, standardised: Reals) -> list[Reals]:
        """The input, each hidden layer and the output."""
        layers = [standardised]
        for weight, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layer = layers[-1] @ weight
            layer += bias
            layers.append(np.maximum(layer, 0, out=layer))
        return [*layers, layers[-1] @ self.weights[-1] + self.biases[-1]]

    def curves(self, purchases: Purchases, today: int, shop: ShopProfile) -> Curves:
        features = customer_features(purchases, today, shop)
        inputs = self.standardised(with_traits(features, shop))
        *_, summary, output = self.layers(inputs)
        hazard, repeat = np.exp(log_rates(output, shop.seasons.astype(np.float32)))
        silence = today - purchases.day[purchases.last_row]
        fade = (_LONGEST_SILENCE / np.maximum(silence, _LONGEST_SILENCE))[:, None] ** 2
        return Curves(
            hazards=hazard * fade * (USUAL_DAILY_HAZARD * LENGTHS),
            repeats=repeat * fade * np.outer(recent_pace(purchases, today), LENGTHS),
            features=inputs[:, : features.shape[1]],
            summary=summary,
        )


def with_traits(features: Reals, shop: ShopProfile) -> Reals:
    traits = np.broadcast_to(shop.traits.astype(np.float32), (len(features), len(shop.traits)))
    return np.hstack([features, traits])


def log_rates(output: Reals, seasons: Reals) -> Reals:
    """Per head (next order, repeats), customer and period.

    Each head gives a rate per period, and how far to trust each kind of seasonal evidence.
    """
    heads = np.stack(np.split(output, 2, axis=1))
    seasonal = np.einsum("h...e,...pe->h...p", heads[..., PERIODS:], seasons, optimize=True)
    rates: Reals = heads[..., :PERIODS] + seasonal
    return rates.clip(-12, 7)


@cache
def bundled_network() -> Network:
    return Network(**joblib.load(bundled("models") / FILE_NAME))

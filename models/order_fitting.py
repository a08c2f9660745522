"""Fits the order network by AdamW. scikit-learn's networks cannot take its survival loss."""

from itertools import pairwise

import numpy as np

from models.order_examples import Examples
from planner.scoring.network import LENGTHS, PERIODS, Network, rates
from planner.scoring.purchases import Integers, Reals

_HIDDEN = (128, 96, 48)
_BATCH = 1024
_LEARNING_RATE = 0.003
_WEIGHT_DECAY = 0.05
_REPEATS_WEIGHT = 0.3


def fit_network(examples: Examples, epochs: int, rng: np.random.Generator) -> Network:
    network = _untrained(examples, rng)
    parameters = [*network.weights, *network.biases]
    means = [np.zeros_like(parameter) for parameter in parameters]
    squares = [np.zeros_like(parameter) for parameter in parameters]
    batches = len(examples.pace) // _BATCH
    step = 0
    for epoch in range(epochs):
        loss = 0.0
        for rows in np.array_split(rng.permutation(len(examples.pace)), batches):
            step += 1
            rate = _LEARNING_RATE * min(step / 200, 1 - step / (epochs * batches))
            batch_loss, slopes = gradients(network, examples, rows)
            loss += batch_loss / batches
            for parameter, slope, mean, square in zip(
                parameters, slopes, means, squares, strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 + 1e-16 - square)
                parameter -= rate * mean / np.sqrt(square / (1 - 0.99**step))
            for weight in network.weights:
                weight *= 1 - rate * _WEIGHT_DECAY
        print(f"epoch {epoch + 1}: loss {loss:.4f}", flush=True)
    return network


def gradients(network: Network, examples: Examples, rows: Integers) -> tuple[float, list[Reals]]:
    """The mean loss, and its slope for each weight and then each bias.

    The loss is the likelihood of the period of the first order, plus a Poisson loss for the
    repeats, scaled so that frequent buyers do not drown the rest.
    """
    window, pace = examples.window[rows], examples.pace[rows]
    layers = network.layers(examples.customers[rows], examples.shops[window])
    seasons = examples.seasons[window]
    hazard, expected = rates(layers[-1], seasons, pace)

    period = examples.period[rows, None]
    waited, ordered = np.arange(PERIODS) < period, np.arange(PERIODS) == period
    hazard_slope = waited * hazard - ordered * hazard / np.expm1(hazard.clip(max=30))
    weight = _REPEATS_WEIGHT / (1 + 2 * pace[:, None] * LENGTHS)
    seen = examples.repeats[rows]
    repeat_slope = weight * (expected - seen)
    loss = np.sum(waited * hazard - ordered * np.log(-np.expm1(-hazard)))
    loss += np.sum(weight * (expected - seen * np.log(expected)))

    parts: list[Reals] = []
    for slope in (hazard_slope, repeat_slope):
        parts += [slope, np.einsum("np,npe->ne", slope, seasons)]
    back = np.hstack(parts) / len(rows)
    weights: list[Reals] = []
    biases: list[Reals] = []
    for depth in reversed(range(len(network.weights))):
        weights.insert(0, layers[depth].T @ back)
        biases.insert(0, back.sum(axis=0))
        if depth:
            back = (back @ network.weights[depth].T) * (layers[depth] > 0)
    return float(loss) / len(rows), [*weights, *biases]


def _untrained(examples: Examples, rng: np.random.Generator) -> Network:
    rows = slice(None, None, max(len(examples.pace) // 200_000, 1))
    sample = np.hstack([examples.customers[rows], examples.shops[examples.window[rows]]])
    lowest, highest = np.quantile(sample, [0.001, 0.999], axis=0).astype(np.float32)
    sizes = (sample.shape[1], *_HIDDEN, 2 * (PERIODS + examples.seasons.shape[2]))
    weights: list[Reals] = [
        rng.normal(0, np.sqrt(1 / above), (above, below)).astype(np.float32)
        for above, below in pairwise(sizes)
    ]
    weights[-1] *= 0.1
    biases: list[Reals] = [np.zeros(size, np.float32) for size in sizes[1:]]
    scale = sample.std(axis=0) + 1e-3
    return Network(lowest, highest, sample.mean(axis=0), scale, weights, biases, np.zeros(0))

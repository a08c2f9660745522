"""The script that rebuilds the bundled model, on a handful of shops."""

from dataclasses import replace

import numpy as np
import pytest

from models.order_examples import simulate_examples
from models.order_fitting import fit_network, gradients
from planner.scoring.network import bundled_network


@pytest.fixture(scope="module")
def examples():
    return simulate_examples(12, np.random.default_rng(0))


def test_the_same_seed_gives_the_same_weights(examples):
    first, second = (fit_network(examples, 1, np.random.default_rng(1)) for _ in range(2))
    for ours, again, bundled in zip(
        first.weights, second.weights, bundled_network().weights, strict=True
    ):
        np.testing.assert_array_equal(ours, again)
        assert ours.shape == bundled.shape


def test_gradients_agree_with_finite_differences(examples):
    rows, step = np.arange(300), 1e-6
    bundled = bundled_network()
    network = replace(bundled, weights=[weight.astype(float) for weight in bundled.weights])
    loss, slopes = gradients(network, examples, rows)
    for weight, slope in zip(network.weights, slopes, strict=False):
        steepest = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        weight[steepest] += step
        moved, _ = gradients(network, examples, rows)
        weight[steepest] -= step
        assert (moved - loss) / step == pytest.approx(slope[steepest], rel=0.02)

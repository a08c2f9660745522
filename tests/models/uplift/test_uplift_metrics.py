import numpy as np
import pytest

from planner.learning.uplift.evaluation import bands
from planner.learning.uplift.metrics import difference, qini, qini_curve
from planner.learning.uplift.trial import ArmAndControl


def test_the_qini_curve_takes_ties_together():
    outcome, treated = np.array([1.0, 0, 0, 1]), np.array([True, False, True, False])
    people, extra = qini_curve(outcome, treated, np.array([2.0, 2, 1, 1]))
    assert (people.tolist(), extra.tolist()) == ([0, 2, 4], [0, 1, 0])
    assert qini(outcome, treated, np.zeros(4)) == 0
    assert qini(outcome, treated, np.array([1.0, 0, 0, -1])) == pytest.approx(1)


def test_a_small_control_and_rare_sales_do_not_fake_an_effect():
    rng, treated, chance = np.random.default_rng(0), np.arange(1000) >= 50, np.full(1000, 0.95)
    zs = [difference((rng.random(1000) < 0.02) * 1.0, treated, chance).z for _ in range(1000)]
    assert np.mean(np.abs(zs) > 1.96) <= 0.05


def test_ties_form_one_band_and_a_thin_band_has_no_figure():
    outcome = (np.random.default_rng(0).random(500) < 0.5) * 1.0
    pair = ArmAndControl(
        np.arange(500), np.arange(500) % 2 == 0, np.full(500, 0.5), outcome, outcome
    )
    found = bands(pair, np.repeat([1.0, 0.0], [490, 10]))
    assert [(band.people, band.effect is None) for band in found] == [(490, False), (10, True)]

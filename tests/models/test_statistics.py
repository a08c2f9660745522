import numpy as np
import pytest
from scipy import stats

from planner.measuring import intervals
from planner.measuring.significance import cliffs_delta, holm, permutation_p_value


def spend(rng, people, buying=0.3):
    return (rng.random(people) < buying) * rng.lognormal(3.5, 1, people)


def scipys_p_value(treated, control, shuffles):
    def difference(a, b, axis):
        return a.mean(axis) - b.mean(axis)

    return stats.permutation_test(
        (treated, control), difference, n_resamples=shuffles, batch=2000, rng=1
    ).pvalue


@pytest.mark.parametrize(
    ("counts", "published"),
    [((56, 70, 48, 80), (0.0524, 0.3339)), ((0, 10, 0, 20), (-0.1611, 0.2775))],
)
def test_shares_match_newcombes_examples(counts, published):
    assert intervals.share_difference_interval(*counts) == pytest.approx(published, abs=1e-4)


@pytest.mark.parametrize(
    ("interval", "pooled"), [(intervals.welch_interval, False), (intervals.student_interval, True)]
)
def test_t_intervals_match_scipy(interval, pooled):
    rng = np.random.default_rng(0)
    treated, control = spend(rng, 30), spend(rng, 70)
    expected = stats.ttest_ind(treated, control, equal_var=pooled).confidence_interval()
    assert interval(treated, control) == pytest.approx(tuple(expected))


def test_halls_interval_is_welchs_without_skew_and_leans_towards_a_long_tail():
    even, skewed = np.arange(9.0), np.array([0, 0, 0, 1, 1, 2, 3, 5, 40.0])
    assert intervals.hall_interval(even, even) == pytest.approx(
        intervals.welch_interval(even, even)
    )
    assert intervals.hall_interval(skewed, even)[1] > intervals.welch_interval(skewed, even)[1]


@pytest.mark.parametrize("sizes", [(15, 15), (400, 40), (40, 400)])
def test_the_interval_covers_a_skewed_difference(sizes):
    rng, truth = np.random.default_rng(0), 0.1 * np.exp(4)
    found = [
        intervals.difference_interval(spend(rng, sizes[0], 0.4), spend(rng, sizes[1]))
        for _ in range(500)
    ]
    assert np.mean([low <= truth <= high for low, high in found]) >= 0.94


def test_small_groups_get_the_exact_p_value():
    assert permutation_p_value(np.array([4.0, 5, 6]), np.array([1.0, 2, 3])) == pytest.approx(0.1)
    treated, control = np.array([0.1, 0.2, 0.7, 0.3, 9]), np.array([0.3, 0, 0.1, 0.2, 0, 0.4, 0.1])
    exact = scipys_p_value(treated, control, np.inf)
    assert permutation_p_value(treated, control) == pytest.approx(exact)


def test_yes_and_no_get_fishers_test():
    treated, control = np.repeat([1.0, 0], [30, 970]), np.repeat([1.0, 0], [6, 494])
    tail = stats.fisher_exact([[30, 970], [6, 494]], alternative="greater").pvalue
    assert permutation_p_value(treated, control) == pytest.approx(2 * tail)


@pytest.mark.parametrize("sizes", [(400, 300), (700, 15)])
def test_shuffling_by_bands_agrees_with_shuffling_rows(sizes):
    rng = np.random.default_rng(3)
    treated, control = spend(rng, sizes[0], 0.4), spend(rng, sizes[1])
    treated[0] = 2000
    found = permutation_p_value(treated, control)
    assert found == pytest.approx(scipys_p_value(treated, control, 20_000), abs=0.025)
    assert found == permutation_p_value(treated, control)


def test_a_p_value_is_never_zero():
    many = np.arange(200_000.0)
    assert permutation_p_value(many + 1e6, many) == pytest.approx(2 / 10_000)
    assert permutation_p_value(np.ones(5000), np.zeros(5000)) > 0


def test_cliffs_delta_matches_mann_whitney_with_ties():
    rng = np.random.default_rng(0)
    treated, control = spend(rng, 50, 0.6), spend(rng, 80)
    won = stats.mannwhitneyu(treated, control).statistic
    assert cliffs_delta(treated, control) == pytest.approx(2 * won / 4000 - 1)


def test_holm_keeps_the_order_and_never_falls():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []

import numpy as np
import pytest
from scipy.special import expit

from planner.learning.fitting import logistic_regression, stratified_folds


@pytest.mark.parametrize("penalty", [0.1, 20.0])
def test_the_penalty_means_the_same_in_every_release(penalty):
    model = logistic_regression(penalty, tol=1e-10).fit([[-1.0], [1.0]], [0, 1])
    weight = model.coef_.item()
    # At the optimum, the penalty's slope cancels that of the two rows' losses.
    assert penalty * weight == pytest.approx(2 * expit(-weight), rel=1e-4)


def test_every_fold_gets_its_share_though_a_stratum_has_one_row():
    strata = np.repeat([0, 1, 2], [39, 10, 1])
    folds = stratified_folds(strata, 5)
    assert np.bincount(folds).tolist() == [10] * 5
    assert np.bincount(folds[strata == 1]).tolist() == [2] * 5

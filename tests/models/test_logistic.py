import pytest
from scipy.special import expit

from planner.learning.logistic import logistic_regression


@pytest.mark.parametrize("penalty", [0.1, 20.0])
def test_the_penalty_means_the_same_in_every_release(penalty):
    model = logistic_regression(penalty, tol=1e-10).fit([[-1.0], [1.0]], [0, 1])
    weight = model.coef_.item()
    # At the optimum, the penalty's slope cancels that of the two rows' losses.
    assert penalty * weight == pytest.approx(2 * expit(-weight), rel=1e-4)

"""Logistic regression, on every scikit-learn that is supported."""

from typing import Any

from sklearn.linear_model import LogisticRegression


def logistic_regression(penalty: float, **settings: Any) -> Any:
    """scikit-learn 1.10 deprecates `C` for its inverse, `alpha`, which earlier releases lack."""
    model = LogisticRegression(**settings)
    strength = {"alpha": penalty} if "alpha" in model.get_params() else {"C": 1 / penalty}
    return model.set_params(**strength)

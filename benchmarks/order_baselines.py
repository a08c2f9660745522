"""What the order model is compared with. None of it uses the product's code."""

import numpy as np
import pandas as pd
from lifetimes import BetaGeoFitter, GammaGammaFitter
from lifetimes.utils import ConvergenceError
from scipy.special import betaln
from scipy.stats import nbinom


def summarise(ledger: pd.DataFrame, cutoff: int, days: int) -> pd.DataFrame:
    """Each customer with a purchase by the cutoff: their past, and what they did in the window."""
    bought = ledger[ledger["amount"] >= 0]
    past = bought[bought["day"] <= cutoff].groupby("customer")
    table = past.agg(
        first=("day", "min"),
        last=("day", "max"),
        order_days=("day", "nunique"),
        orders=("day", "size"),
        spend=("amount", "sum"),
    )
    window = ledger[ledger["day"].between(cutoff + 1, cutoff + days)]
    later = window[window["amount"] >= 0].groupby("customer").size()
    table["later_orders"] = later.reindex(table.index, fill_value=0)
    table["later_sales"] = (
        window.groupby("customer")["amount"].sum().reindex(table.index, fill_value=0)
    )
    table["bought"] = table["later_orders"] > 0
    return table


def rfm(table: pd.DataFrame) -> pd.Series:
    return np.ceil(5 * table[["last", "order_days", "spend"]].rank(pct=True)).sum(axis=1)


def bg_nbd(table: pd.DataFrame, cutoff: int, days: int) -> tuple[np.ndarray, np.ndarray]:
    """The chance of ordering and the expected order days (Fader, Hardie and Lee, 2005)."""
    repeats = (table["order_days"] - 1).to_numpy()
    span, age = (table["last"] - table["first"]).to_numpy(), (cutoff - table["first"]).to_numpy()
    model = _fitted(BetaGeoFitter, repeats, span, age)
    r, alpha, a, b = model.params_[["r", "alpha", "a", "b"]]
    alive = np.ravel(model.conditional_probability_alive(repeats, span, age))
    p_buy = alive * (1 - ((alpha + age) / (alpha + age + days)) ** (r + repeats))
    # lifetimes' closed form gives NaN for some fits. This sums P(at least n order days) instead.
    n = np.arange(days * 2)[:, None]
    reached = nbinom.sf(n, r + repeats, (alpha + age) / (alpha + age + days))
    stayed = np.exp(betaln(a, b + repeats + n) - betaln(a, b + repeats))
    return p_buy, alive * (reached * stayed).sum(axis=0)


def gamma_gamma(table: pd.DataFrame, count: str) -> np.ndarray:
    """The expected spend per unit of `count`, fitted on repeat customers."""
    average = (table["spend"] / table[count]).clip(lower=0.01)
    repeat = table[count] > 1
    scale = average.median()
    model = _fitted(GammaGammaFitter, table[count][repeat], average[repeat] / scale)
    return (
        scale * model.conditional_expected_average_profit(table[count], average / scale).to_numpy()
    )


def _fitted(fitter: type, *columns: np.ndarray):
    """With the smallest penalty that converges."""
    for penalty in (0, 0.0001, 0.001, 0.01):
        try:
            return fitter(penalizer_coef=penalty).fit(*columns)
        except ConvergenceError:
            continue
    return fitter(penalizer_coef=0.1).fit(*columns)

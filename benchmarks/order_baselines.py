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


def last_years_buyers(ledger: pd.DataFrame, cutoff: int, lead: int, days: int) -> float:
    """The same window a year before, times the yearly trend. NaN without two years of orders."""
    if cutoff - ledger["day"].min() < 730:
        return np.nan
    then = summarise(ledger, cutoff - 365, lead + days)["later_orders"]
    in_the_gap = summarise(ledger, cutoff - 365, lead)["later_orders"]
    latest, earlier = (
        ledger["day"].between(end - 364, end).sum() for end in (cutoff, cutoff - 365)
    )
    return (then > in_the_gap).sum() * latest / earlier


def rfm(table: pd.DataFrame) -> pd.Series:
    return np.ceil(5 * table[["last", "order_days", "spend"]].rank(pct=True)).sum(axis=1)


class BgNbd:
    """Fader, Hardie and Lee (2005), fitted by lifetimes, for the `days` after the cutoff."""

    def __init__(self, table: pd.DataFrame, cutoff: int, days: int) -> None:
        self.days = days
        self.repeats = (table["order_days"] - 1).to_numpy()
        span = (table["last"] - table["first"]).to_numpy()
        age = (cutoff - table["first"]).to_numpy()
        model = _fitted(BetaGeoFitter, self.repeats, span, age)
        r, alpha, self.a, self.b = model.params_[["r", "alpha", "a", "b"]]
        self.alive = np.ravel(model.conditional_probability_alive(self.repeats, span, age))
        self.orders_if_alive = nbinom(r + self.repeats, (alpha + age) / (alpha + age + days))

    def p_buy(self) -> np.ndarray:
        return self.alive * self.orders_if_alive.sf(0)

    def order_days(self) -> np.ndarray:
        # lifetimes' closed form gives NaN for some fits. This sums P(at least n order days).
        n, b = np.arange(self.days * 2)[:, None], self.b + self.repeats
        stayed = np.exp(betaln(self.a, b + n) - betaln(self.a, b))
        return self.alive * (self.orders_if_alive.sf(n) * stayed).sum(axis=0)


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

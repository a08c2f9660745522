"""What a customer's next order is worth: their own average, shrunk towards their like."""

from dataclasses import dataclass

import numpy as np

from planner.scoring.purchases import Purchases, Reals

_PRIOR_VARIANCE = 0.25
_PRIOR_ORDERS = 10
"""A shop with few orders leans on `_PRIOR_VARIANCE`, within customers and between them."""
_FREAK = 10
_OUTLIERS_VARIANCE = 9.0
_FITTED_CUSTOMERS = 5_000


@dataclass(frozen=True)
class OrderValues:
    order_value: Reals
    """Per customer: one order, before discounts and net of returns."""
    day_sales: Reals
    """Per customer: net sales on a day with at least one order."""
    orders_a_day: Reals
    first_order_value: float
    first_order_sales: float
    spread: float


def order_values(purchases: Purchases) -> OrderValues:
    """Nothing here is pooled by money or by orders: one wholesaler would set it for everybody."""
    orders, visits = purchases.total(purchases.orders), purchases.order_days.astype(float)
    listed = purchases.paid + purchases.discount
    paid = purchases.total(purchases.paid)
    # A return takes its share of the discount with it.
    kept = np.divide(purchases.net_sales, paid, out=np.ones(len(paid)), where=paid > 0)
    gross = purchases.total(listed) * kept
    if not np.any(gross > 0):
        nothing = np.zeros(len(purchases))
        return OrderValues(nothing, nothing, nothing + 1, 0, 0, _spread(_PRIOR_VARIANCE))

    average = _without_freaks(purchases, listed) * kept / orders
    least, typical = np.quantile((gross / orders)[gross > 0], [0.01, 0.5])
    within = _variance_within(purchases, (listed / purchases.orders).clip(least))
    value = _shrunk(average.clip(least), np.log1p(np.expm1(within) / visits), orders)

    paid_share = np.divide(purchases.net_sales, gross, out=np.ones(len(paid)), where=gross > 0)
    net_share = _leaning(paid_share, visits * (gross > 0), 2)
    orders_a_day = _leaning(orders / visits, visits, 5)
    first_gross = (listed / purchases.orders)[purchases.first_row] * kept
    first_value = float(np.minimum(first_gross, 5 * typical).mean())
    return OrderValues(
        order_value=value,
        day_sales=value * net_share * orders_a_day,
        orders_a_day=orders_a_day,
        first_order_value=first_value,
        first_order_sales=first_value * float(net_share.mean()),
        spread=_spread(within),
    )


def _without_freaks(purchases: Purchases, amounts: Reals) -> Reals:
    """Each customer's total. A day far beyond their others and the shop's best is cut down."""
    total, largest = purchases.total(amounts), np.maximum.reduceat(amounts, purchases.first_row)
    others = (total - largest) / np.maximum(purchases.order_days - 1, 1)
    best = np.quantile(largest[largest > 0], 0.99, method="lower")
    believable: Reals = total - np.maximum(largest - _FREAK * np.maximum(others, best), 0)
    return believable


def _variance_within(purchases: Purchases, sizes: Reals) -> float:
    """Of the log of an order, from the differences between each customer's first few."""
    later = np.flatnonzero((purchases.rank > 0) & (purchases.rank <= 10))
    steps = np.log(sizes[later] / sizes[later - 1]).clip(-3, 3)
    return float(steps @ steps / 2 + _PRIOR_ORDERS * _PRIOR_VARIANCE) / (len(steps) + _PRIOR_ORDERS)


def _spread(log_variance: float) -> float:
    return float(np.sqrt(np.expm1(min(log_variance, 1.5))))


def _shrunk(average: Reals, noise: Reals, orders: Reals) -> Reals:
    """Bühlmann's credibility on logs, within each of two populations and one of outliers."""
    own = np.log(average) + noise / 2
    sample = np.arange(len(own))
    if len(own) > _FITTED_CUSTOMERS:
        sample = np.argsort(own)[:: len(own) // _FITTED_CUSTOMERS]
    populations = _fit_populations(own[sample], noise[sample])
    belonging, mean, variance = populations.given(own, noise)
    value = np.exp(mean + variance / 2)
    # Logs lose the mean. Each population gets its own back.
    restored = (belonging @ (average * orders) + 1e-12) / ((belonging * value) @ orders + 1e-12)
    shrunk: Reals = restored @ (belonging * value)
    return shrunk


@dataclass(frozen=True)
class _Populations:
    """Normal laws of the log of a customer's usual order, a row each."""

    share: Reals
    centre: Reals
    variance: Reals

    def given(self, own: Reals, noise: Reals) -> tuple[Reals, Reals, Reals]:
        """Per population and customer: the chance of belonging, and the posterior's moments."""
        distance, total = own - self.centre, self.variance + noise
        belonging = self.share / np.sqrt(total) * np.exp(-(distance**2) / total / 2)
        belonging[-1] += 1e-100
        trust = self.variance / total
        return belonging / belonging.sum(axis=0), self.centre + trust * distance, trust * noise


def _fit_populations(own: Reals, noise: Reals) -> _Populations:
    """By EM. scikit-learn's mixtures cannot take a different noise for each customer."""
    centre = np.quantile(own, [[0.1], [0.9], [0.5]])
    variance = np.array([[_PRIOR_VARIANCE], [_PRIOR_VARIANCE], [_OUTLIERS_VARIANCE]])
    fitted = _Populations(np.array([[0.49], [0.49], [0.02]]), centre, variance)
    for _ in range(40):
        belonging, mean, doubt = fitted.given(own, noise)
        size = belonging.sum(axis=1, keepdims=True)
        centres = ((belonging * mean).sum(axis=1, keepdims=True) + centre) / (size + 1)
        squares = (belonging * ((mean - centres) ** 2 + doubt)).sum(axis=1, keepdims=True)
        variances = (squares + variance) / (size + 1)
        centres[-1], variances[-1] = centre[-1], variance[-1]
        fitted = _Populations(size + 0.1, centres, variances)
    return fitted


def _leaning(ratio: Reals, evidence: Reals, prior: float) -> Reals:
    """Each customer's ratio, leaning on the usual one by `prior` units of evidence."""
    usual = np.average(ratio, weights=np.minimum(evidence, 20))
    leaning: Reals = (ratio * evidence + prior * usual) / (evidence + prior)
    return leaning

"""What a customer's next order is worth: their own average, shrunk towards the shop's."""

from dataclasses import dataclass

import numpy as np

from planner.scoring.purchases import Purchases, Reals

_PRIOR_VARIANCE = 0.25
_PRIOR_ORDERS = 10
"""A shop with few orders leans on `_PRIOR_VARIANCE`, within customers and between them."""


@dataclass(frozen=True)
class OrderValues:
    order_value: Reals
    """Per customer: one order, before discounts and net of returns."""
    day_sales: Reals
    """Per customer: net sales on a day with at least one order."""
    first_order_value: float
    first_order_sales: float
    spread: float


def order_values(purchases: Purchases) -> OrderValues:
    """A log-normal model with a random effect per customer (Bühlmann's credibility, on logs)."""
    orders = purchases.total(purchases.orders)
    discounts = purchases.total(purchases.discount)
    paid = purchases.total(purchases.paid)
    # A return takes its share of the discount with it.
    kept = np.divide(purchases.net_sales, paid, out=np.ones(len(paid)), where=paid > 0)
    gross = (paid + discounts) * kept
    if not np.any(gross > 0):
        nothing = np.zeros(len(purchases))
        return OrderValues(nothing, nothing, 0.0, 0.0, float(np.sqrt(np.expm1(_PRIOR_VARIANCE))))

    typical = float(np.median((gross / orders)[gross > 0]))
    within = _variance_within(purchases, typical)
    value = _shrunk(gross / orders, purchases.order_days.astype(float), within, typical)
    # Logs lose the mean. Restore it, without letting one freak order raise everybody.
    believable = np.minimum(gross / orders, 5 * value)
    value *= (believable @ orders) / (value @ orders)

    net_share = _pooled(purchases.net_sales, gross, typical * 2)
    orders_a_day = _pooled(orders, purchases.order_days.astype(float), 5)
    first = purchases.first_row
    first_gross = ((purchases.paid + purchases.discount) / purchases.orders)[first] * kept
    first_value = float(np.minimum(first_gross, 5 * typical).mean())
    return OrderValues(
        order_value=value,
        day_sales=value * net_share * orders_a_day,
        first_order_value=first_value,
        first_order_sales=first_value * float(net_share.mean()),
        spread=float(np.sqrt(np.expm1(min(within, 1.5)))),
    )


def _variance_within(purchases: Purchases, typical: float) -> float:
    """Of the log of an order, from the differences between a customer's consecutive ones."""
    size = np.log(((purchases.paid + purchases.discount) / purchases.orders).clip(typical / 10))
    steps = np.diff(size)[purchases.rank[1:] > 0].clip(-3, 3)
    return float(steps @ steps / 2 + _PRIOR_ORDERS * _PRIOR_VARIANCE) / (len(steps) + _PRIOR_ORDERS)


def _shrunk(average: Reals, count: Reals, within: float, typical: float) -> Reals:
    noise = np.log1p(np.expm1(within) / count)
    own = np.log(average.clip(typical / 10)) + noise / 2
    centre = own.mean()
    excess = np.sum((own - centre).clip(-3, 3) ** 2 - noise)
    between = max((excess + _PRIOR_ORDERS * _PRIOR_VARIANCE) / (len(own) + _PRIOR_ORDERS), 0.01)
    trust = between / (between + noise)
    shrunk: Reals = np.exp(centre + trust * (own - centre) + (1 - trust) * between / 2)
    return shrunk


def _pooled(part: Reals, whole: Reals, prior: float) -> Reals:
    """Each customer's ratio, leaning on the shop's by `prior` units of the whole."""
    ratio: Reals = (part + prior * part.sum() / whole.sum()) / (whole + prior)
    return ratio

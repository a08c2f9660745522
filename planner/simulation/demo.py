"""A made-up shop to try the product on, in the form of plain import files."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from planner.simulation.demo_people import made_up_customers
from planner.simulation.demo_products import PRODUCTS, Product
from planner.simulation.shop import ShopTraits, simulate_ledger

_SEED = 7
_BUYERS, _BROWSERS = 3_900, 100
_DAYS = 3 * 365
_MONTHLY_DEMAND = (0.9, 0.95, 0.92, 0.95, 1.02, 0.92, 0.85, 0.88, 0.98, 1.05, 1.25, 1.4)


@dataclass(frozen=True)
class DemoShop:
    name: str
    orders: pd.DataFrame
    """A row per line item. A return is a negative row with its order's id."""
    customers: pd.DataFrame


def demo_shop(last_day: date) -> DemoShop:
    """Three years of a coffee and pantry shop, up to and including `last_day`."""
    rng = np.random.default_rng(_SEED)
    calendar = pd.date_range(end=last_day, periods=_DAYS)
    customers = made_up_customers(_BUYERS + _BROWSERS, rng)
    ledger = simulate_ledger(_traits(calendar), rng)
    lines = _lines(ledger, calendar, rng)
    lines = pd.concat([lines, _returns(lines, rng)]).sort_values("day", kind="stable")
    orders = pd.DataFrame(
        {
            "customer_id": customers["customer_id"].to_numpy()[lines["customer"]],
            "order_id": [f"JW-{10001 + order}" for order in lines["order"]],
            "date": calendar.strftime("%Y-%m-%d").to_numpy()[lines["day"]],
            **{
                name: lines[name].to_numpy()
                for name in ("amount", "discount", "product", "category", "brand", "quantity")
            },
            "currency": "USD",
        }
    )
    return DemoShop("Juniper & Wren", orders, customers)


def _traits(calendar: pd.DatetimeIndex) -> ShopTraits:
    mid_months = np.arange(12) * 30.4 + 15
    season = np.asarray(np.interp(calendar.day_of_year, mid_months, _MONTHLY_DEMAND, period=365))
    return ShopTraits(
        customers=_BUYERS,
        arrivals=season**1.5 * np.linspace(0.8, 1.2, _DAYS),
        demand=season,
        usual_gap=150,
        rate_spread=0.75,
        regularity=2,
        lifetime=900,
        lifetime_spread=0.7,
        loyalty_link=0.4,
        one_time_share=0.3,
        honeymoon=0.3,
        drift=0.3,
        follow_up_share=0.02,
        yearly_share=0.05,
        order_value=1,
        value_spread=0.4,
        order_spread=0.3,
        value_link=0.2,
    )


def _lines(
    ledger: pd.DataFrame, calendar: pd.DatetimeIndex, rng: np.random.Generator
) -> pd.DataFrame:
    """Fills each order with products that suit the month and the customer's taste."""
    shelf = pd.DataFrame(PRODUCTS, columns=Product._fields)
    customer, day = ledger["customer"].to_numpy(), ledger["day"].to_numpy()
    best_month = shelf["best_month"].to_numpy()
    months_off = (calendar.month.to_numpy()[day, None] - best_month + 6) % 12 - 6
    in_season = np.where(best_month > 0, 3 * np.exp(-(months_off**2) / 2) + 0.02, 1)
    category, categories = pd.factorize(shelf["category"])
    taste = rng.gamma(1, size=(_BUYERS, len(categories)))[customer][:, category]
    appeal = shelf["popularity"].to_numpy() * in_season * taste
    preference = np.argsort(rng.exponential(size=appeal.shape) / appeal, axis=1)
    items = 1 + rng.poisson(ledger["amount"].to_numpy())
    order, place = np.nonzero(np.arange(len(shelf)) < items[:, None])

    lines = shelf.iloc[preference[order, place]].rename(columns={"name": "product"})
    quantity = 1 + rng.binomial(2, np.where(lines["price"] < 40, 0.12, 0.01))
    gross = lines["price"].to_numpy() * quantity
    share_off = rng.choice([0, 0.1, 0.15], len(ledger), p=[0.88, 0.08, 0.04])[order]
    discount = (gross * share_off).round(2)
    return lines.assign(
        customer=customer[order],
        order=order,
        day=day[order],
        amount=(gross - discount).round(2),
        discount=discount,
        quantity=quantity,
    )


def _returns(lines: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    sent_back = lines[
        rng.random(len(lines)) < np.where(lines["category"] == "Kitchen", 0.05, 0.003)
    ]
    returns = sent_back.assign(
        day=sent_back["day"] + rng.integers(4, 25, len(sent_back)),
        amount=-sent_back["amount"],
        discount=0.0,
        quantity=-sent_back["quantity"],
    )
    return returns[returns["day"] < _DAYS]

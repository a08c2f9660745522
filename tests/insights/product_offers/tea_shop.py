"""A made-up shop in which it is known who loves tea, and who uses codes."""

from datetime import date
from functools import cache

import numpy as np
import pandas as pd

from planner.common.units import day_number

AS_OF = date(2025, 6, 30)
PEOPLE, DAYS = 300, 240
ITEMS = pd.DataFrame(
    {
        "product": ["T1", "T2", "C1", "C2"],
        "name": ["Green Thé", "[b]Chai", "Espresso", "Decaf"],
        "brand": ["Quill", "Quill", "Lark", "Lark"],
        "category": ["Tea", "Tea", "Coffee", "Coffee"],
    }
)
TEA_PRICE = 20
LOVES_TEA = np.arange(PEOPLE) % 5 == 0
USES_CODES = np.arange(PEOPLE) % 3 == 0
TEA_A_DAY = np.where(LOVES_TEA, 0.08, 0.004)


@cache
def records(codes=False):
    """A row for each order, which has one item."""
    random = np.random.default_rng(3)

    def orders(rate, first, last, items, spend, code=""):
        day, customer = np.nonzero(random.random((last - first, PEOPLE)) < rate)
        share = 0.2 * bool(code)
        return pd.DataFrame(
            {
                "customer": customer,
                "day": day + first + day_number(AS_OF) - DAYS + 1,
                "item": random.choice(items, len(day)),
                "spend": float(spend),
                "discount": spend * share,
                "share_off": share,
                "code": code,
            }
        )

    parts = [orders(TEA_A_DAY, 0, DAYS, [0, 1], TEA_PRICE), orders(0.03, 0, DAYS, [2, 3], 70)]
    for first in (40, 90, 140, 190) if codes else ():
        rate = np.where(USES_CODES, 0.05, 0.001)
        parts.append(orders(rate, first, first + 20, [0, 1], TEA_PRICE, f"TEA{first}"))
    return pd.concat(parts, ignore_index=True)


def export(codes=False):
    """The lines of a CSV file."""
    rows = records(codes)
    items = ITEMS.iloc[rows["item"]].reset_index(drop=True)
    table = pd.DataFrame(
        {
            "customer_id": "c" + rows["customer"].astype(str),
            "order_id": "o" + rows.index.astype(str),
            "date": rows["day"].to_numpy().astype("datetime64[D]"),
            "amount": rows["spend"] - rows["discount"],
            "discount": rows["discount"],
            "discount_code": rows["code"],
        }
    )
    return (
        table.join(items.rename(columns={"name": "product_name"})).to_csv(index=False).split("\n")
    )

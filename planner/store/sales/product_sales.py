"""Known customers' line items and discounts, and the offers sent to them, up to a date."""

from datetime import date

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.units import MINOR, day_number
from planner.insights.product_offers.occasions import Mailing
from planner.store.campaigns import campaigns, outcomes, windows
from planner.store.db import bulk
from planner.store.db.sql import run
from planner.store.sales.ledger import LEDGER

_ITEMS = """SELECT min(id) AS item, product, name, brand, category FROM order_line
            GROUP BY product, name, brand, category"""
_PURCHASES = """ledger l JOIN orders o ON o.id = l.order_id AND l.purchase
                JOIN identity i ON i.id = l.identity_id AND NOT i.erased"""


def lines(db: Session, as_of: date) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The lines, and the items that their `item` numbers. Money is in major units.

    An order's discount and refunds name no line, so its lines share them.
    """
    items = bulk.read(db, _ITEMS).set_index("item")
    sold = bulk.read(
        db,
        f"""{LEDGER}, item AS ({_ITEMS})
            SELECT i.customer_id AS customer, l.day, t.item,
                   n.amount * (l.amount - coalesce(r.amount, 0.0)) / max(o.amount, 1) AS net,
                   1.0 * o.discount / max(o.amount, 1) AS off
            FROM {_PURCHASES} LEFT JOIN returned r ON r.order_id = o.id
                 JOIN order_line n ON n.order_id = o.id AND n.quantity >= 0
                 CROSS JOIN item t USING (product, name, brand, category)""",
        as_of=day_number(as_of),
    ).astype({"customer": "int64", "day": "int64", "item": "int64", "net": float, "off": float})
    net = sold.pop("net").clip(lower=0) / MINOR
    discount = net * sold.pop("off")
    item = items.index.get_indexer(pd.Index(sold["item"]))
    return sold.assign(item=item, spend=net + discount, discount=discount), items


def orders(db: Session, as_of: date) -> pd.DataFrame:
    return bulk.read(
        db,
        f"""{LEDGER} SELECT i.customer_id AS customer, l.day, o.code,
                   1.0 * o.discount / max(o.amount + o.discount, 1) AS share_off
            FROM {_PURCHASES}""",
        as_of=day_number(as_of),
    ).astype({"customer": "int64", "day": "int64", "code": str, "share_off": float})


def mailings(db: Session, as_of: date) -> list[Mailing]:
    found = []
    for row in windows.launched(db):
        window = windows.days(db, row)
        offers = campaigns.campaign_of(db, row).forecast.offers
        over = window[-1] <= day_number(as_of) and windows.days_covered(db, window) == len(window)
        for key, place in outcomes.offer_places(db, row).items():
            offer = offers[place]
            contacted = run(
                db,
                """SELECT i.customer_id FROM contact k JOIN identity i ON i.id = k.identity_id
                   WHERE k.campaign_id = :id AND k.offer_id = :offer AND NOT k.held_out
                     AND NOT i.erased""",
                id=row.id,
                offer=key,
            )
            keys = np.array([customer for (customer,) in contacted], np.int64)
            tells = over and offer.has_discount
            found.append(Mailing(window[0], window[-1], offer.goods, offer.code, keys, tells))
    return found

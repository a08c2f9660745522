"""What the workspace knows of where its shop is."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass

from planner.common.shop_style import DateStyle

_SAMPLE = 500
_PLACES = """
    SELECT country FROM customer WHERE (country != '' OR postcode != '' OR city != '') AND id IN (
        SELECT (SELECT min(id) FROM customer WHERE id >= step.value) FROM json_each(?) step
    )"""


@dataclass(frozen=True)
class Whereabouts:
    locale: str
    """The owner's choice, if any."""
    currency: str
    dates: DateStyle
    countries: Counter[str]
    """As written, of a sample of the customers who have an address. Blanks count, since shops often
    fill it in only for abroad."""


def whereabouts(connection: sqlite3.Connection) -> Whereabouts:
    """It reads any format, and takes as long for a million customers as for a thousand."""
    cursor = connection.execute("SELECT * FROM shop")
    names = [column[0] for column in cursor.description]
    shop = dict(zip(names, cursor.fetchone() or (), strict=False))
    (last,) = connection.execute("SELECT coalesce(max(id), 0) FROM customer").fetchone()
    steps = json.dumps([last * step // _SAMPLE for step in range(1, _SAMPLE + 1)])
    return Whereabouts(
        shop.get("locale", ""),
        shop.get("currency", ""),
        DateStyle(shop.get("date_style", DateStyle.DAY_MONTH)),
        Counter(country for (country,) in connection.execute(_PLACES, (steps,))),
    )

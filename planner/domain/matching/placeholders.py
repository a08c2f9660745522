"""Details that a till or a form fills in for many people, and that so identify nobody."""

import re

MANY_NAMES = 10
"""More than a family, and more than one person's spellings."""
MANY_RECORDS = 50
"""Some systems give a guest a new id with every order, so it takes more ids than names."""

_STOCK = re.compile(
    r"(?:no|donot|dont)[._-]?(?:reply|e?mail|name)@|(?:guest|gast|walk[._-]?in|anonymous|unknown"
    r"|none|noone|nobody|null|na|n/a|no|dummy|placeholder|customer|cash|pos|keine)@"
)


def is_stock_address(email: str) -> bool:
    return _STOCK.match(email) is not None


def is_placeholder(detail: str, names: int, records: int) -> bool:
    """Of an e-mail address or a phone number. A home is one only with `MANY_RECORDS`."""
    if is_stock_address(detail):
        return max(names, records) > 1
    return names >= MANY_NAMES or records >= MANY_RECORDS

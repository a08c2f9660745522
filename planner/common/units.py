"""Days and money as the whole numbers that are stored and computed with."""

from datetime import date, timedelta

MINOR = 100
"""Stored money is in hundredths of the shop's currency."""

_EPOCH = date(1970, 1, 1)


def day_number(day: date) -> int:
    """Days since 1970-01-01, as in numpy's `datetime64[D]`."""
    return (day - _EPOCH).days


def day_date(number: int) -> date:
    return _EPOCH + timedelta(days=int(number))

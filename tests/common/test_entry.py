from datetime import date

import pytest

from planner.common import entry
from planner.common.errors import InputError


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (entry.amount, "1200.50", 1200.5),
        (entry.amount, " $1,200.50 ", 1200.5),
        (entry.amount, "$1,200", 1200),
        (entry.amount, "0,85 €", 0.85),
        (entry.amount, "0,005", 0.005),
        (entry.amount, "2.000,- €", 2000),
        (entry.amount, ".5", 0.5),
        (entry.amount, "−3", -3),
        (entry.whole_number, "1,000,000", 1_000_000),
        (entry.share, "40%", 0.4),
        (entry.share, "+0,5 %", 0.005),
        (entry.share, "0", 0),
        (entry.day, " 2026-02-28", date(2026, 2, 28)),
        (entry.day, "3 apr 2026", date(2026, 4, 3)),
        (entry.day, "Apr 3, 2026", date(2026, 4, 3)),
        (entry.name, "  Cafe\u0301 \n card", "Café card"),
        (entry.currency, " eur", "EUR"),
        (entry.currency, "", ""),
    ],
)
def test_what_is_typed_is_read(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize("text", ["", ".", "-", "nan", "inf", "1e5", "1.20,50", "1,2,3", "5%"])
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        entry.amount(text)


@pytest.mark.parametrize(
    ("read", "text", "says"),
    [
        (entry.amount, "9" * 400, "too large"),
        (entry.whole_number, "2.5", "whole number"),
        (entry.share, "0.5", "percent sign"),
        (entry.day, "03/04/2026", "YYYY-MM-DD"),
        (entry.day, "2026-02-30", "YYYY-MM-DD"),
        (entry.name, " ", "name is needed"),
        (entry.name, "n" * 81, "at most 80"),
        (entry.name, "a\x1b[2J", "control"),
        (entry.currency, "euro", "three letters"),
    ],
)
def test_a_refusal_says_what_is_wanted(read, text, says):
    with pytest.raises(InputError, match=says):
        read(text)

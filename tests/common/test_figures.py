from datetime import date

import pytest

from planner.common import figures
from planner.common.figures import Money
from planner.common.shop_style import DateStyle, ShopStyle, using


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (Money().exact, 1270.3, "1,270.30"),
        (Money("USD").exact, -5, "−$5.00"),
        (Money("CHF").exact, 5, "CHF 5.00"),
        (Money("EUR").exact, -0.001, "€0.00"),
        (Money("JPY").exact, 1270.4, "¥1,270"),
        (Money("JPY").whole, 3.2, "¥3"),
        (Money("JPY").price, 85, "¥85"),
        (Money("JPY").price, 0.5, "¥0.5"),
        (Money("KRW").exact, -5, "−KRW 5"),
        (Money("INR").exact, 5, "₹5.00"),
        (Money("XYZ").exact, 5, "XYZ 5.00"),
        (Money().whole, 1234.56, "1,235"),
        (Money().whole, -2.55, "−2.55"),
        (Money().whole, 0, "0"),
        (Money().price, 0.5, "0.50"),
        (Money().price, 0.0008, "0.0008"),
        (Money("GBP").short, -12_500, "−£12.5k"),
        (figures.short, 999_999, "1m"),
        (figures.percent, 0.125, "12.5%"),
        (figures.percent, 0.07, "7%"),
        (figures.chance, 0, "0%"),
        (figures.chance, 0.0001, "<0.1%"),
        (figures.chance, 0.023, "2.3%"),
        (figures.chance, 0.0999, "10%"),
        (figures.chance, 0.999, ">99%"),
        (figures.chance, 1, "100%"),
        (figures.lift, 1.3, "+30%"),
        (figures.lift, 0.8, "−20%"),
        (figures.lift, 0.999, "+0%"),
        (figures.count, 23570, "23,570"),
        (figures.day, date(2026, 4, 3), "3 Apr 2026"),
        (figures.printable, "a\x1b[2J\nb", "a [2J b"),
    ],
)
def test_figures(write, value, text):
    assert write(value) == text


def test_nouns_agree_with_their_number():
    assert figures.counted(1, "row") == "1 row"
    assert figures.counted(0, "row") == "0 rows"
    assert figures.counted(1200, "person", "people") == "1,200 people"


@pytest.mark.parametrize("style", DateStyle)
def test_a_date_style_writes_its_own_name_while_it_lasts(style):
    last = date(2026, 12, 31)
    with using(ShopStyle(dates=style)):
        assert figures.day(last) == style.value
        assert "2026" in figures.month(last) and "31" not in figures.month(last)
    assert figures.day(last) == "31 Dec 2026"

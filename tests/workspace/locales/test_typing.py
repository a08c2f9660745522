import random
from datetime import date

import pytest

from planner.common import entry, figures
from planner.common.errors import InputError
from planner.common.figures import Money
from planner.common.shop_style import DateStyle, ShopStyle, using

SHOPS = {
    "new": ShopStyle(),
    "euro": ShopStyle("", "EUR"),
    "German": ShopStyle("de_DE", "EUR"),
    "French": ShopStyle("fr_FR", "EUR"),
    "Irish": ShopStyle("en_IE", "EUR"),
    "Swiss": ShopStyle("de_CH", "CHF"),
    "Swedish": ShopStyle("sv_SE", "SEK"),
    "Danish": ShopStyle("da_DK", "DKK"),
    "Brazilian": ShopStyle("pt_BR", "BRL"),
    "Indian": ShopStyle("en_IN", "INR"),
    "Canadian": ShopStyle("en_CA", "CAD"),
    "American": ShopStyle("en_US", "USD"),
    "British": ShopStyle("en_GB", "GBP"),
}
each_shop = pytest.mark.parametrize("shop", SHOPS)


@each_shop
def test_what_has_one_reading_is_taken_anywhere(shop):
    entries = {
        1234.5: ("1.234,50", "1,234.50", "1 234,50", "1\u202f234,50", "1'234.50", "1234,500"),
        0.85: ("0,85", "0.85", ",85"),
        0.002: ("0.002", "0,002"),
        2000: ("2000", "2 000", "2.000,00"),
        1234567: ("1.234.567", "1,234,567", "12,34,567"),
    }
    with using(SHOPS[shop]):
        for value, texts in entries.items():
            assert [entry.amount(text) for text in texts] == [value] * len(texts)
        assert entry.whole_number("1.500") == entry.whole_number("1,500") == 1500
        assert entry.share("12,5 %") == entry.share("12.5%") == 0.125
        assert entry.share("33.333%") == pytest.approx(0.33333)
        assert entry.day("31 Dec 2026") == entry.day("2026-12-31") == date(2026, 12, 31)


@pytest.mark.parametrize(
    ("shop", "text", "value"),
    [
        ("German", "1.500", 1500),
        ("German", "2.000 €", 2000),
        ("German", "1,125", 1.125),
        ("Irish", "€2,000", 2000),
        ("American", "2,000", 2000),
        ("American", "1.500", 1.5),
        ("American", "US$5", 5),
        ("British", "£2,000", 2000),
        ("Canadian", "$5", 5),
        ("Swedish", "5 kr", 5),
        ("euro", "5 eur", 5),
        ("new", "$2,000", 2000),
    ],
)
def test_the_shop_settles_what_it_can(shop, text, value):
    with using(SHOPS[shop]):
        assert entry.amount(text) == value


@pytest.mark.parametrize(
    ("shop", "text", "readings"),
    [
        ("new", "1.500", "1500 or 1.5"),
        ("euro", "1.500", "1500 or 1.5"),
        ("euro", "2.000 €", "2000 or 2"),
        ("euro", "1,125", "1125 or 1.1250"),
        ("Irish", "1.500", "1500 or 1.5"),
        ("French", "1.500", "1500 or 1,5"),
        ("German", "2,000", "2000 or 2"),
        ("Swiss", "1.500", "1500 or 1.5"),
    ],
)
def test_two_readings_are_refused_with_both(shop, text, readings):
    with using(SHOPS[shop]), pytest.raises(InputError, match=f"could mean {readings}\\. "):
        entry.amount(text)


@pytest.mark.parametrize(
    ("shop", "text"),
    [("German", "$5"), ("American", "5 €"), ("American", "C$5"), ("euro", "5 USD")],
)
def test_another_currency_is_refused(shop, text):
    with using(SHOPS[shop]), pytest.raises(InputError, match="the shop's currency"):
        entry.amount(text)


@pytest.mark.parametrize("text", ["2k", "1 5", "1.234.5", "1,234.567,8", "1.234 567", "--5", "5-"])
def test_a_slip_is_no_number(text):
    with using(SHOPS["German"]), pytest.raises(InputError, match="such as 1200,50"):
        entry.amount(text)


@each_shop
def test_whatever_is_shown_reads_back_the_same(shop):
    draw, money = random.Random(1), Money(SHOPS[shop].currency)
    with using(SHOPS[shop]):
        for _ in range(500):
            value = round(draw.uniform(-1, 1) * 10 ** draw.randrange(8), draw.randrange(5))
            assert entry.amount(figures.typed(value)) == value
            assert entry.amount(money.exact(value)) == round(value, 2)
            assert entry.whole_number(figures.count(value)) == round(value)


@pytest.mark.parametrize("dates", DateStyle)
def test_a_date_is_typed_as_it_is_printed(dates):
    with using(ShopStyle(dates=dates)):
        assert entry.day(figures.day(date(2026, 4, 3))) == date(2026, 4, 3)


def test_a_date_that_the_style_does_not_settle_is_refused_with_both_readings():
    assert entry.day("31/12/2026") == entry.day("12/31/2026") == entry.day("31.12.2026")
    with pytest.raises(InputError, match="3 Apr 2026 or 4 Mar 2026"):
        entry.day("03/04/2026")
    with using(ShopStyle(dates=DateStyle.DAY_SLASH)), pytest.raises(InputError, match="31/12/2026"):
        entry.day("12/31/2026")

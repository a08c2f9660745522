"""Whatever the dialect, a shop reads back as it was written."""

import csv
import gzip
import io
import random
from collections import Counter
from datetime import date, timedelta

import pytest
import xlsxwriter

from planner.common.units import day_number
from planner.importing.parsed import NOBODY
from tests.importing.exports import SYSTEMS, random_sales

HEADERS = [
    ["order_id", "customer_id", "date", "amount", "note"],
    ["Order #", "Customer No.", "Order Date", "Line Total", "Remarks"],
    ["BESTELLNUMMER", "KUNDENNUMMER", "DATUM", "BETRAG", "NOTIZ"],
]
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y 23:15", "%d.%m.%Y", "%b %d, %Y", "%Y-%m-%dT23:30-08:00"]
NOTES = ["", "", "gift", 'the 12" one', "back door; ring, twice", "two\nlines", "a|b\tc"]


def random_rows(rng):
    rows = [["0", "01", date(2023, 1, 25), 1999, ""]]
    for order in range(1, rng.randint(2, 60)):
        customer = rng.choice(["", "1", "01", "NA", *map(str, range(2, 12))])
        day = date(2023, 1, 1) + timedelta(rng.randrange(500))
        sign = rng.choice([1] * 9 + [-1])
        for cents in rng.sample(range(1, 400_000), rng.randint(1, 3)):
            rows.append([str(order), customer, day, sign * cents, rng.choice(NOTES)])
    return rows


def money_style(rng):
    thousands, decimal = rng.choice(["_.", ",.", ".,", " ,", "_,", "'."])
    marks = str.maketrans({",": thousands.strip("_"), ".": decimal})
    signed = rng.choice(["{}", "${}", "{} €", "GBP {}"])
    negative = rng.choice(["-{}", "({})", "{}-"])

    def written(cents):
        text = signed.format(f"{abs(cents) / 100:,.2f}".translate(marks))
        return negative.format(text) if cents < 0 else text

    return written


def random_file(rng, rows):
    money, spelling = money_style(rng), rng.choice(DATES)
    body = [[o, c, day.strftime(spelling), money(cents), note] for o, c, day, cents, note in rows]
    header = rng.choice(HEADERS)
    for filler in rng.sample([header, [""] * 5], rng.randint(0, 2)):
        body.insert(rng.randrange(len(body)), filler)
    footer = [["Total", "", "", money(sum(row[3] for row in rows)), ""]] * rng.randint(0, 1)
    return saved_somehow(rng, [header, *body, *footer])


def saved_somehow(rng, rows):
    columns = rng.sample(range(len(rows[0])), len(rows[0]))
    table = [[row[at] for at in columns] for row in rows]
    table = rng.choice([[], [["Sales, all tills"], []]]) + table
    if rng.random() < 0.15:
        with xlsxwriter.Workbook(raw := io.BytesIO(), {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for at, row in enumerate(table):
                sheet.write_row(at, 0, row)
        return raw.getvalue()
    csv.writer(
        text := io.StringIO(),
        delimiter=rng.choice(",;\t|"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    ).writerows(table)
    raw = text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return gzip.compress(raw) if rng.random() < 0.2 else raw


@pytest.mark.parametrize("seed", range(120))
def test_totals_by_customer_and_day_survive(read, seed):
    rng = random.Random(seed)
    rows = random_rows(rng)
    written = Counter()
    for _, customer, day, cents, _ in rows:
        written[customer, day_number(day)] += cents

    parsed = read(random_file(rng, rows), as_read=True)

    found = Counter()
    for frame, sign in ((parsed.orders, 1), (parsed.refunds, -1)):
        for person, day, cents in frame[["person", "day", "amount"]].values.tolist():
            found["" if person == NOBODY else parsed.people.ref[person], day] += sign * cents
    assert found == written
    assert len(parsed.orders) == len({row[0] for row in rows if row[3] > 0})
    assert parsed.rejected == ()
    assert net_sales(parsed).amount == sum(written.values())


def net_sales(parsed):
    *steps, last = parsed.reconciliation
    assert (steps[0].label, last.label) == ("In the file", "Net sales")
    assert sum(step.amount for step in steps) == last.amount
    assert sum(step.orders or 0 for step in steps) == last.orders
    assert not any(step.label.startswith("Other") for step in steps)
    return last


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize(("source", "export", "fates"), SYSTEMS)
def test_a_systems_export_gives_its_net_sales(read, source, export, fates, seed):
    rng = random.Random(f"{export.__name__} {seed}")
    sales = random_sales(rng, fates, rng.randint(1, 40))
    money = money_style(rng)
    rows = list(export(sales, lambda cents: money(cents).replace("€", "$").replace("GBP", "USD")))
    header = list(map(rng.choice([str, str.upper, str.lower]), rows[0]))

    parsed = read(saved_somehow(rng, [header, *(list(row.values()) for row in rows)]))

    assert (parsed.source, parsed.rejected) == (source, ())
    names = [*(parsed.people.first_name + " " + parsed.people.last_name), ""]
    found = [
        (names[order.person], order.day, order.amount, order.total)
        for order in parsed.orders.itertuples()
    ]
    assert found == [
        (sale.name, day_number(sale.day), sale.goods, sale.goods if parsed.payments else sale.paid)
        for sale in sales
    ]
    assert len(parsed.people) == len({sale.buyer for sale in sales} - {None})
    last = net_sales(parsed)
    assert last.amount == sum(sale.net for sale in sales)
    assert last.orders == sum(sale.net > 0 for sale in sales)

from datetime import date, timedelta

import pytest

from planner.common.errors import FileError
from planner.common.units import day_date
from planner.importing.parsed import AmbiguousError, DateOrder


@pytest.fixture
def dated(read):
    return lambda *cells, **options: read(
        "customer,date,amount", *(f'c{n},"{cell}",5.00' for n, cell in enumerate(cells)), **options
    )


def days(parsed):
    return [day_date(day).isoformat() for day in parsed.orders.day]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-19",
        "2024/3/19",
        "2024.03.19",
        "20240319",
        "2024-03-19T23:59:59.123-08:00",
        "2024-03-19 00:10:00 +1300",
        "19/03/2024",
        "3/19/24",
        "3/19/2024 11:30 PM",
        "3/19/2024, 11:30:00 p.m. EST",
        "19.03.24 08:15",
        "19. 3. 2024",
        "19-Mar-24",
        "19MAR2024",
        "March 19th, 2024 at 4pm",
        "Tue, 19 Mar 2024 23:00:00 -0500",
        "Tue Mar 19 23:00:00 UTC 2024",
        "Tue Mar 19 2024 23:00:00 GMT+0100 (Central European Time)",
        "19. März 2024",
        "19 de marzo de 2024",
        "2024年3月19日",
        "45370",
        "45370.99",
        "1710849600",
    ],
)
def test_spellings_keep_the_local_date(dated, cell):
    assert days(dated(cell)) == ["2024-03-19"]


def test_one_telling_date_decides_the_whole_column(dated):
    assert days(dated("02/03/2024", "25/03/2024")) == ["2024-03-02", "2024-03-25"]
    assert days(dated("02/03/2024", "03/25/2024")) == ["2024-02-03", "2024-03-25"]


def test_dotted_dates_are_day_first(dated):
    assert days(dated("02.03.2024")) == ["2024-03-02"]


@pytest.mark.parametrize(
    "cells",
    [
        ["02/03/2024", "04/05/2024"],
        ["02/03/2024", "2024-03-25"],
        ["25/03/2024", "03/25/2024"],
        ["02/03/2024", "25.03.2024"],
    ],
)
def test_a_column_that_cannot_tell_is_a_question(dated, cells):
    with pytest.raises(AmbiguousError, match=r"shop.csv.*“date”.*line 2.*--dates dmy") as asked:
        dated(*cells)
    assert asked.value.field == "dates"


def test_the_answer_is_followed(dated):
    assert days(dated("02/03/2024", dates=DateOrder.MDY)) == ["2024-02-03"]


def test_a_short_year_in_front_is_not_taken_for_the_day(dated):
    with pytest.raises(FileError, match="year first"):
        dated("24-03-02", "24-03-19", "24-04-07")


@pytest.mark.parametrize("slip", ["2092-03-05", "1924-03-05", "2004-03-05", "1970-01-01", "soon"])
def test_a_slip_is_rejected_with_its_line(dated, slip):
    parsed = dated("2024-03-01", slip, "2024-03-09", "2024-04-01")
    assert days(parsed) == ["2024-03-01", "2024-03-09", "2024-04-01"]
    assert [(row.line, slip in row.reason) for row in parsed.rejected] == [(3, True)]


def test_a_run_of_orders_may_continue_past_today(dated):
    parsed = dated(*(date.today() + timedelta(days) for days in range(-100, 500, 20)))
    assert len(parsed.orders) == 30


def test_a_lone_late_date_in_the_past_is_pointed_out(dated):
    parsed = dated(*(f"2019-03-{day:02}" for day in range(1, 29)), "2021-03-05")
    assert "5 Mar 2021" in parsed.notices[0]

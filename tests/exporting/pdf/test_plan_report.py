from dataclasses import replace
from datetime import date
from functools import cache
from io import BytesIO
from itertools import combinations

import pytest
from pypdf import PdfReader

from planner.exporting.pdf.callouts import Callouts
from planner.exporting.report import Paper
from planner.reports.campaigns.assumptions import Assumptions
from planner.reports.campaigns.exclusions import Exclusions
from planner.reports.campaigns.plan import PlanWording
from planner.reports.campaigns.plan_details import details
from planner.reports.customers.outlook import track_record
from planner.reports.exhibits import Grid, in_turn
from tests.exporting.pdf.plan_reports import CASES


@cache
def report_on(case):
    return CASES[case]()


def read(report, paper=Paper.A4):
    return PdfReader(BytesIO(report.rendered(paper).content))


def squeezed(text):
    """Lines may break anywhere, even inside a long name."""
    return "".join(text.split())


def says(pages, words):
    return squeezed(words) in squeezed("".join(page.extract_text() for page in pages))


def named(name):
    report = report_on("nobody reachable")
    forecast = replace(report.forecast, offers=(replace(report.forecast.offers[0], name=name),))
    return replace(report, campaign=name, shop=name, forecast=forecast)


@pytest.mark.parametrize("case", CASES)
def test_page_one_stands_alone_even_on_the_shorter_paper(case):
    report = report_on(case)
    wording = PlanWording(report.forecast, report.money)
    front = squeezed(read(report, Paper.LETTER).pages[0].extract_text())
    for words in (
        report.campaign,
        report.shop,
        "Orders up to 1 Mar 2026",
        wording.recommendation(),
        *(figure.label + figure.value + figure.note for figure in wording.key_figures().figures),
        *Assumptions(report.forecast, report.money).exhibit().points,
        *report.notices,
    ):
        assert squeezed(words) in front


@pytest.mark.parametrize("case", ["budget", "billions", "three customers", "do not send"])
def test_chart_labels_keep_apart_and_on_the_page(case, monkeypatch):
    charts, draw = [], Callouts.draw

    def watched(callouts, canvas):
        charts.append(draw(callouts, canvas))
        return charts[-1]

    monkeypatch.setattr(Callouts, "draw", watched)
    report_on(case).rendered()
    assert charts
    for labels in charts:
        assert not any(one.overlaps(other) for one, other in combinations(labels, 2))
        assert all(0 <= label.left < label.right < 545 for label in labels)


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_pages_are_the_right_size_numbered_and_free_of_images(paper, size):
    pdf = read(report_on("usual"), paper)
    assert pdf.metadata.title == "Spring mailing: campaign plan"
    for number, page in enumerate(pdf.pages, 1):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert says([page], f"Page {number} of {len(pdf.pages)}")
        assert not page.images


def test_the_screens_tables_are_the_reports_tables():
    report = report_on("budget")
    text = squeezed("".join(page.extract_text() for page in read(report).pages))
    grids = [each for each in in_turn(details(report.forecast, report.money)) if type(each) is Grid]
    assert "Other ways to choose" in [grid.title for grid in grids]
    for grid in grids:
        cells = (cell.text + cell.gloss + cell.warning for row in grid.cells() for cell in row)
        assert squeezed(grid.title + grid.note + "".join(cells)) in text


def test_a_launched_plan_gives_its_delivery_date_instead_of_draft():
    draft = report_on("nobody reachable")
    assert says(read(draft).pages[:1], "Draft")
    launched = read(replace(draft, delivery=date(2026, 3, 9))).pages
    assert says(launched[:1], "Delivery 9 Mar 2026")
    assert not says(launched, "Draft")


def test_the_budget_is_named_where_it_bites():
    pages = read(report_on("budget")).pages
    assert says(pages[:1], "budget used up")
    assert "".join(page.extract_text() for page in pages).count("Over the budget") >= 1


@pytest.mark.parametrize("case", ["usual", "no backtest"])
def test_later_pages_give_the_track_record_and_who_is_left_out(case):
    report = report_on(case)
    omissions = Exclusions(report.forecast, report.money).omissions()
    later = squeezed("".join(page.extract_text() for page in read(report).pages[1:]))
    assert omissions
    for sentence in (*track_record(report.forecast.outlook), *omissions):
        assert squeezed(sentence) in later


@pytest.mark.parametrize("paper", Paper)
def test_a_plan_not_to_send_is_shorter(paper):
    assert len(read(report_on("do not send"), paper).pages) == 3


@pytest.mark.parametrize(
    "name", ["A&B <Ltd> [/b] &amp;", "Łódź Ελληνικά Москва Việt", "春のセール", "简体 한국"]
)
def test_names_are_printed_as_typed(name):
    rendered = named(name).rendered()
    pdf = PdfReader(BytesIO(rendered.content))
    assert says(pdf.pages[:1], f"Offer: {name}")
    assert says(pdf.pages[1:], f"{name} · {name}")
    assert name in pdf.metadata.title
    assert rendered.unprintable == ""


@pytest.mark.parametrize(
    ("name", "lost"), [("Sale 😀😀", "😀"), ("Sale שלום", "שלום"), ("Sale कि", "कि")]
)
def test_what_cannot_be_printed_is_marked_and_reported(name, lost):
    rendered = named(name).rendered()
    assert rendered.unprintable == lost
    assert says(PdfReader(BytesIO(rendered.content)).pages[:1], "Offer: Sale [?]")

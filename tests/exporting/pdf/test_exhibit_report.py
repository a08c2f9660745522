import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from planner.common.figures import Money
from planner.exporting.pdf.document import render
from planner.exporting.report import Letterhead, Paper
from planner.reports import exhibits as ex

CURVE = tuple((n / 20, 2400 * (n / 20) ** 0.5 - 1500 * n / 20) for n in range(21))
ALL_KINDS = (
    ex.Verdict("The postcard paid.", ("Orders end early.",)),
    ex.KeyFigures(tuple(ex.KeyFigure(f"Figure {n}", "€1,200", "measured") for n in range(4))),
    ex.Plot(
        "Profit by list size",
        (ex.Line("The model", CURVE), ex.Line("At random", ((0, 0), (1, 900)))),
        "Best customers first.",
        up=ex.Unit.MONEY,
    ),
    ex.Bars(
        "Effect by band",
        (
            ex.Bar("Top", 4, "+4 (+2 to +6)", 2, 6),
            ex.Bar("Middle", 1, "+1 (−1 to +3)", -1, 3),
            ex.Bar("Bottom", -2, "−2"),
            ex.Bar("New", None, "too few"),
        ),
    ),
    ex.Grid("Offers", (("Offer", "Sent", "Profit"), ("Postcard", "1,000", "€900")), "In euros."),
    ex.Timeline("Sales", [("Jan", 500), ("Feb", -20)]),
    ex.Remarks("What next", ("Send it again.", "Keep a holdout.")),
)


def rendered(*exhibits, title="Spring", paper=Paper.A4):
    return render(ex.Report(title, "Result", "Draft", exhibits, Money("EUR")), Letterhead(), paper)


def pages(*exhibits, **options):
    reader = PdfReader(BytesIO(rendered(*exhibits, **options).content))
    assert not any(page.images for page in reader.pages)
    return [" ".join(page.extract_text().split()) for page in reader.pages]


@pytest.mark.parametrize("paper", Paper)
def test_every_kind_is_set_in_order(paper):
    words = (
        "Spring.*paid.*early.*Figure 3.*list size.*€800.*At random.*too few.*€900.*Feb.*a holdout"
    )
    assert re.search(words, " ".join(pages(*ALL_KINDS, paper=paper)))


def test_a_long_grid_runs_on_under_its_header_and_loses_no_row():
    rows = tuple((f"row{n}", "1") for n in range(100))
    first, *rest = found = pages(ex.Grid("Lines", (("Name", "Count"), *rows)))
    assert re.findall(r"row\d+", " ".join(found)) == [name for name, _ in rows]
    assert "row0" in first and len(rest) >= 2
    assert all("Lines (continued) Name Count" in page for page in rest)


def grid(title, rows):
    return ex.Grid(title, [("Name", "Count"), *((f"{title}-row", "1") for _ in range(rows))])


@pytest.mark.parametrize("rows", range(14, 34, 2))
def test_a_heading_stays_with_its_rows_and_a_short_table_is_not_split(rows):
    found = pages(grid("First", rows), grid("Short", 8), grid("Long", 16))
    for page in found:
        for title in ("First", "Short", "Long"):
            count = page.count(f"{title}-row")
            assert count >= 3 if re.search(f"{title} (.continued. )?Name", page) else not count
    assert any(page.count("Short-row") == 8 for page in found)


@pytest.mark.parametrize("tables", [(26,), (28,), (30,), (11, 11), (12, 12), (60,), (64,)])
def test_the_last_page_is_never_nearly_empty(tables):
    *_, last = pages(*(grid("Table", rows) for rows in tables), ex.Remarks("End", ("A remark.",)))
    assert "A remark." in last and last.count("Table-row") >= 5


def test_sections_that_fill_their_pages_stay_whole():
    sections = [ex.Section(name, [grid(name, 8), grid(name, 8)]) for name in ("Spring", "Autumn")]
    front, spring, autumn = pages(ex.Verdict("It paid."), *sections)
    assert "It paid." in front and "row" not in front
    assert spring.count("Spring-row") == autumn.count("Autumn-row") == 16


def test_a_long_table_in_a_section_runs_on():
    found = pages(ex.Section("The year", [grid("Drops", 70)]))
    assert " ".join(found).count("Drops-row") == 70 and "Drops (continued)" in found[-1]


def test_text_too_long_for_a_page_is_set_smaller_and_none_is_lost():
    text = "word " * 3000
    found = pages(ex.Verdict(text), ex.Remarks("", (text,)), ex.Grid("", (("a", "b"), (text, "1"))))
    assert " ".join(found).count("word") == 9000


def test_spare_columns_go_only_when_the_page_is_too_narrow():
    def shows_spare(columns):
        rows = (("Name", "Spare", *["Sum"] * columns), ("a", *["1,000,000.00"] * (columns + 1)))
        return "Spare" in pages(ex.Grid("Wide", rows, spare=(1,)))[0]

    assert shows_spare(3) and not shows_spare(9)


def test_users_text_is_never_markup():
    text = "<b>R&D</b> <br/>"
    exhibits = (
        ex.Verdict(text),
        ex.Remarks(text, (text,)),
        ex.Grid("", ((text,), (text,))),
        ex.Bars("", (ex.Bar(text, 1, text),)),
    )
    # The title is in the footer too.
    assert pages(*exhibits, title=text)[0].count(text) == 9


def test_unprintable_letters_are_reported():
    assert rendered(ex.Grid("", (("Name",), ("א",)))).unprintable == "א"


def test_empty_and_flat_exhibits_are_drawn():
    (page,) = pages(
        ex.KeyFigures(()),
        ex.Remarks("Unsaid", ()),
        ex.Grid("No rows", (("Name",),)),
        ex.Plot("No lines", ()),
        ex.Plot("One point", (ex.Line("Origin", ((0, 0),)),)),
        ex.Timeline("No months", ()),
        ex.Bars("Flat", (ex.Bar("Nil", 0, "0"),)),
    )
    assert re.search("No rows.*nothing to draw.*Origin.*Nil", page) and "Unsaid" not in page

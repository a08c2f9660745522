import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from planner.common.figures import Money
from planner.exporting.pdf.exhibit_report import Heading, render_exhibits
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
    ex.Remarks("What next", ("Send it again.", "Keep a holdout.")),
)


def rendered(*exhibits, title="Spring", paper=Paper.A4):
    return render_exhibits(Letterhead(), Heading(title, "Result"), exhibits, Money("EUR"), paper)


def pages(*exhibits, **options):
    reader = PdfReader(BytesIO(rendered(*exhibits, **options).content))
    assert not any(page.images for page in reader.pages)
    return [" ".join(page.extract_text().split()) for page in reader.pages]


@pytest.mark.parametrize("paper", Paper)
def test_every_kind_is_set_in_order(paper):
    words = "Spring.*paid.*early.*Figure 3.*list size.*€1k.*At random.*too few.*€900.*a holdout"
    assert re.search(words, " ".join(pages(*ALL_KINDS, paper=paper)))


def test_a_long_grid_runs_on_under_its_header_and_loses_no_row():
    rows = tuple((f"row{n}", "1") for n in range(100))
    first, *rest = found = pages(ex.Grid("Lines", (("Name", "Count"), *rows)))
    assert re.findall(r"row\d+", " ".join(found)) == [name for name, _ in rows]
    assert "row0" in first and len(rest) >= 2
    assert all("Lines (continued) Name Count" in page for page in rest)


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
        ex.Bars("Flat", (ex.Bar("Nil", 0, "0"),)),
    )
    assert re.search("No rows.*nothing to draw.*Origin.*Nil", page) and "Unsaid" not in page

import io
import re
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from planner.cli.main import run
from planner.workflows.campaigns.campaigns import get_campaign
from tests import shops

PLAN = ("plan", "Spring", "--offer", "card", "--margin", "50%")
ENGLISH_FIGURE = re.compile(r"(?<!\d\s)€\d|\d\.\d\d?(?![\d.])|\d,\d{3}\b")


def bring_in(planner, folder, countries, sign=""):
    rows = (f"c{n},2026-01-05,{sign}1000.50,{n},{each}" for n, each in enumerate(countries))
    file = shops.write(folder, "customer_id,date,amount,postcode,country", *rows)
    return planner("import", file)


@pytest.mark.parametrize(
    ("currency", "countries", "dates", "locale"),
    [
        ("EUR", ["DE", "Deutschland", "FR"], "31 Dec 2026", "de_DE"),
        ("EUR", ["Ireland"], "31.12.2026", "en_IE"),
        ("EUR", [""], "31.12.2026", "de_DE"),
        ("EUR", ["", "", "DE"], "31 Dec 2026", ""),
        ("EUR", ["FR", "IE"], "31 Dec 2026", ""),
        ("EUR", ["US"], "31 Dec 2026", ""),
        ("EUR", ["Narnia"], "31 Dec 2026", ""),
        ("USD", ["DE"], "31.12.2026", "en_US"),
        ("CAD", ["FR"], "31 Dec 2026", "en_CA"),
        ("SEK", ["DE"], "31 Dec 2026", "sv_SE"),
        ("", ["FRA"], "31 Dec 2026", "fr_FR"),
    ],
)
def test_the_workspace_suggests_a_locale(
    planner, tmp_path, monkeypatch, currency, countries, dates, locale
):
    monkeypatch.setenv("LC_ALL", "it_IT.UTF-8")
    bring_in(planner, tmp_path, countries)
    shop = planner("shop", "--currency", currency, "--date-style", dates, "--json").json
    assert shop["locale"] == locale


def test_a_large_shop_is_judged_by_all_of_its_customers(planner, tmp_path):
    imported = bring_in(planner, tmp_path, ["AT"] * 600 + ["DE"] * 900, "€")
    assert "1.500.750,00\xa0€" in imported.stdout
    assert planner("status", "--json").json["locale"] == "de_DE"


def test_the_owner_chooses_and_can_take_it_back(planner, tmp_path):
    bring_in(planner, tmp_path, ["DE"], "€")
    assert "1\xa0234,50\xa0€" in planner("shop", "--locale", "fr-fr").stdout
    assert "is not a locale" in planner("shop", "--locale", "xx_YY").stderr
    assert "1.234,50\xa0€" in planner("shop", "--locale", "auto").stdout


def test_options_are_read_in_the_shops_way(planner, stocked):
    add = ("offer", "add", "Flyer", "--channel", "mail", "--cost", "0,85", "--setup", "1.500")
    planner("shop", "--currency", "EUR")
    assert "could mean 1500 or 1.5" in planner(*add).stderr
    planner("shop", "--date-style", "31.12.2026")
    assert planner(*add, "--json").json["setup"] == 1500
    planner(*PLAN, "--budget", "2.000 €")
    assert get_campaign(stocked, "Spring").forecast.terms.budget == 2000
    assert "2025-08-01" in planner("launch", "Spring", "--date", "01.08.2025", "--json").stdout
    labels = ("export", "Spring", "--out", "labels.pdf", "--test-page")
    assert planner(*labels, "--nudge", "-1,5", "0.5").code == 0
    assert "-1,5 mm across, 0,5 mm" in PdfReader("labels.pdf").pages[0].extract_text()


def test_a_calculation_makes_no_workspace(planner, tmp_path):
    figures = ("--contacts", "10,000", "--cost", "0,85", "--response", "2%", "--profit", "50")
    assert "1,500" in planner("whatif", *figures, db=tmp_path / "none.db").stdout
    assert not (tmp_path / "none.db").exists()


def test_filters_keep_their_meaning_when_the_locale_changes(planner, stocked):
    planner("shop", "--currency", "EUR", "--locale", "de_DE")
    filters = ("--spent", "1,125..1.500", "--attribute", "Size=1,125..2.000")
    planner("audience", "add", "Mid", *filters)
    assert "Spent: 1,1250 to 1500" in planner("audience", "show", "Mid").stdout
    for locale in ("de_DE", "en_US", "auto"):
        planner("shop", "--locale", locale)
        saved = planner("audience", "edit", "Mid", "--orders", "1+", "--json").json["filters"]
        assert {"1.125 to 1500", "Size = 1.125..2000"} < {one["text"] for one in saved}


def test_json_and_lists_are_alike_in_every_locale(planner, stocked):
    shops.load(stocked, "customer_id,date,amount", "lapsed,2021-01-05,20")
    planner("audience", "add", "Big", "--spent", "99.5+")

    def outputs(locale):
        planner("shop", "--currency", "EUR", "--locale", locale)
        planner("score", "--out", "scores.csv", "--force")
        planner("segments", "--out", "segments.csv", "--force")
        commands = ((*PLAN, "--audience", "Big"), ("audience", "show", "Big"), ("segments",))
        lists = [Path(name).read_bytes() for name in ("scores.csv", "segments.csv")]
        assert re.search(rb"1,\d{3} days ago", lists[0])
        return lists, [planner(*command, "--json").json for command in commands]

    assert outputs("de_DE") == outputs("en_IE")


def test_a_plan_made_before_the_locale_was_chosen_is_printed_in_it(planner, stocked):
    planner("shop", "--currency", "EUR")
    planner("audience", "add", "Big", "--spent", "99.5+")
    planner(*PLAN, "--audience", "Big")
    planner("launch", "Spring")
    planner("shop", "--locale", "de_DE")
    planner("report", "Spring", "--out", "plan.pdf")
    report = " ".join(page.extract_text() for page in PdfReader("plan.pdf").pages)
    for text in (report, planner("campaign", "show", "Spring").stdout):
        assert "spent under 99,50 €" in " ".join(text.split())
        assert not ENGLISH_FIGURE.findall(text)


@pytest.mark.parametrize(
    ("encoding", "printed"), [("ascii", "1 234,50 EUR"), ("cp1252", "1\xa0234,50\xa0€")]
)
def test_redirected_output_keeps_its_figures(workspace, monkeypatch, encoding, printed):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", stream)
    with pytest.raises(SystemExit):
        run(["--db", str(workspace.path), "shop", "--currency", "EUR", "--locale", "fr_FR"])
    assert printed in stream.buffer.getvalue().decode(encoding)

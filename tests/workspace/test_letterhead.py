import re

import pytest
from PIL import Image
from pypdf import PdfReader

from planner.common.shop_style import DateStyle
from planner.exporting.files import Target
from planner.workflows.campaigns.report import write_report
from planner.workflows.workspace.letterhead import describe_shop
from tests.campaigns.mailed import buy, launch
from tests.shops import query, write

OTHER_DATES = re.compile(r"\b[A-Z][a-z]{2} (\d\d?, )?20\d\d\b|\b20\d\d-\d\d")


@pytest.fixture
def logo(tmp_path):
    Image.new("RGB", (60, 30), "navy").save(tmp_path / "logo.png")
    return tmp_path / "logo.png"


def assert_branded(path):
    pages = PdfReader(path).pages
    words = " ".join(page.extract_text() for page in pages)
    assert [image.image.size for image in pages[0].images] == [(60, 30)], path
    assert "Tea & Co" in pages[0].extract_text() and "€" in words, path
    assert re.search(r"\d\d\.\d\d\.20\d\d", words) and not OTHER_DATES.search(words), path


def test_every_report_is_in_the_shops_style(stocked, planner, logo, tmp_path):
    sent, _ = launch(stocked)
    buy(stocked, sent[:70])
    describe_shop(stocked, "Tea & Co", "EUR", DateStyle.DAY_DOT, logo)
    logo.unlink()
    write_report(stocked, "June", Target(tmp_path / "result.pdf"))
    planner("results", "--out", "period.pdf")
    planner("segments", "--report", "segments.pdf")
    trial = write(tmp_path, "arm,spend", *(f"{'ab'[n % 2]},{n % 7}" for n in range(60)))
    arms = "--outcome", "spend", "--arm", "arm", "--control", "a"
    planner("compare", trial, *arms, "--report", "comparison.pdf")
    for name in ("result", "period", "segments", "comparison"):
        assert_branded(f"{name}.pdf")


def test_commands_follow_the_style_but_json_stays_iso(stocked, planner):
    assert "Dec 31, 2026" in planner("shop", "--date-style", "dec 31, 2026").stdout
    assert "Jun 30, 2025" in planner("status").stdout
    assert planner("status", "--json").json["last_order"] == "2025-06-30"


def test_a_logo_stays_until_it_is_removed(planner, logo):
    assert planner("shop", "--logo", logo, "--json").json["logo"]
    assert planner("shop", "--name", "Tea", "--json").json["logo"]
    assert not planner("shop", "--remove-logo", "--json").json["logo"]


def test_a_refused_logo_changes_nothing(planner, workspace, logo):
    logo.write_text("not a picture")
    refused = planner("shop", "--name", "Tea", "--logo", logo)
    assert refused.code == 1 and "not a PNG or JPEG" in refused.stderr
    assert query(workspace, "SELECT name FROM shop") == [("",)]


def test_a_logo_damaged_in_the_workspace_names_the_way_out(planner, workspace):
    with workspace.writing() as db:
        db.connection().exec_driver_sql("INSERT INTO logo VALUES (1, x'00')")
    assert "--remove-logo" in planner("results", "--out", "all.pdf").stderr

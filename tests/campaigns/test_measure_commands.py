from pypdf import PdfReader

from tests.campaigns.mailed import buy, launch
from tests.shops import write


def test_a_campaign_is_measured_reported_and_summed_up(stocked, planner):
    sent, held = launch(stocked)
    assert "Import newer orders" in planner("measure", "June").stdout
    buy(stocked, [*sent[:70], held[0]])
    found = planner("measure", "June", "--json").json
    assert found["verdict"] == "paid"
    assert 0 < found["profit_low"] < found["profit"] < found["profit_high"]

    assert planner("report", "June", "--out", "june.pdf").code == 0
    first, *rest = (page.extract_text() for page in PdfReader("june.pdf").pages)
    assert "It paid" in first and "Forecast against actual" in first
    assert "campaign plan" in " ".join(rest).lower()

    assert planner("results", "--out", "all.pdf", "--json").json["profit"] == found["profit"]
    assert "June" in PdfReader("all.pdf").pages[0].extract_text()
    assert planner("campaign", "move", "June", "--date", "2025-07-09").code == 0
    assert planner("results", "--to", "2025-07-08", "--json").json["campaigns"] == []


def test_redeemers_alone_give_no_verdict(stocked, planner, tmp_path):
    sent, held = launch(stocked)
    path = write(tmp_path, "customer_id", *sent[:70], held[0])
    assert "If it names only" in planner("measure", "June", "--responders", path).stdout
    found = planner("measure", "June", "--responders", path, "--redeemers-only", "--json").json
    assert (found["verdict"], found["profit"]) == ("cannot tell yet", None)
    assert "who would have bought anyway" in planner("measure", "June").stdout


def test_a_draft_has_no_result(stocked, planner):
    planner("plan", "June", "--offer", "card", "--margin", "50%")
    refused = planner("measure", "June")
    assert refused.code == 1 and "is a draft" in refused.stderr

import numpy as np
import pytest

from planner.common.errors import InputError
from planner.domain.terms import Terms
from planner.importing.parsed import FileKind
from planner.workflows.campaigns import plan
from planner.workflows.customers import book as keeping
from planner.workflows.customers import privacy
from planner.workflows.importing.undo_import import import_history, undo_latest
from planner.workflows.workspace.overview import overview
from tests.shops import book, load

ORDERS = "order_id,customer_id,email,date,amount,refunded,address,postcode"
JANUARY = (ORDERS, "1,a,a@x.org,2026-01-05,30,0,1 Elm St,01970", "2,b,,2026-01-09,50,0,,")
FEBRUARY = (
    ORDERS,
    "2,b,,2026-01-09,50,50,,",
    "3,a,a@x.org,2026-02-01,10,0,9 Oak St,01970",
    "4,c,,2026-02-03,5,0,,",
)


def state(workspace):
    shop = overview(workspace)
    return book(workspace), shop.totals, shop.money


def test_undo_brings_back_what_a_later_export_changed(workspace):
    load(workspace, *JANUARY)
    before = state(workspace)
    load(workspace, *FEBRUARY)
    assert book(workspace)["a"]["address"] == "9 Oak St"
    assert overview(workspace).totals.sales == 45

    undo_latest(workspace)
    assert state(workspace) == before
    assert [record.undone for record in import_history(workspace)] == [True, False]
    load(workspace, *FEBRUARY)
    assert overview(workspace).totals.sales == 45


def test_undoing_a_repeat_import_leaves_the_first(workspace):
    load(workspace, *JANUARY)
    before = state(workspace)
    load(workspace, *JANUARY)
    undo_latest(workspace)
    assert state(workspace) == before


def test_undo_frees_the_currency(workspace):
    load(workspace, "customer_id,date,amount", "a,2026-01-05,€30")
    undo_latest(workspace)
    load(workspace, "customer_id,date,amount", "a,2026-01-05,£30")
    assert overview(workspace).money.currency == "GBP"
    undo_latest(workspace)
    with pytest.raises(InputError, match="no import to undo"):
        undo_latest(workspace)


def test_opt_outs_outlive_the_undo_but_consent_does_not(workspace):
    load(workspace, "customer_id,email,address,postcode", "a,a@x.org,1 Elm St,1", "b,b@x.org,,")
    load(workspace, "customer_id,email,do_not_contact,email_consent", "a,,yes,", "b,b@x.org,,yes")
    assert book(workspace)["b"]["may_email"] == "yes"
    undo_latest(workspace)
    after = book(workspace)
    assert (after["a"]["may_mail"], after["b"]["may_email"]) == ("no", "no")


def test_an_opt_out_outlives_the_address_that_tied_it_to_a_person(workspace):
    load(workspace, "customer_id,address,postcode", "a,1 Elm St,01970")
    load(workspace, "email", "a@x.org", kind=FileKind.OPT_OUTS)
    load(workspace, "customer_id,email", "a,a@x.org")
    undo_latest(workspace)
    assert book(workspace)["a"]["opted_out"] == "all"


def test_what_the_user_wrote_is_not_lost(workspace):
    load(workspace, *JANUARY)
    keeping.set_tags(workspace, "a", ["vip"])
    undo_latest(workspace)
    assert {label: (row["tags"], row["orders"]) for label, row in book(workspace).items()} == {
        "a": ("vip", "0")
    }


def test_a_draft_does_not_stand_in_the_way(stocked):
    plan.draft(stocked, "Spring", ["card"], Terms(0.5))
    undo_latest(stocked)
    undo_latest(stocked)
    assert not plan.up_to_date(stocked, "Spring").forecast.sends


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (
            lambda w: (plan.draft(w, "S", ["card"], Terms(0.5)), plan.launch(w, "S")),
            "launch of “S”",
        ),
        (lambda w: keeping.merge(w, "c001", "c002"), "a merge"),
        (lambda w: privacy.erase_person(w, "c001"), "an erasure"),
    ],
)
def test_an_import_stays_once_something_rests_on_it(stocked, act, reason):
    act(stocked)
    with pytest.raises(InputError, match=reason):
        undo_latest(stocked)
    load(stocked, "customer_id,date,amount", "z,2025-06-01,5")
    undo_latest(stocked)
    assert "z" not in book(stocked)


@pytest.mark.parametrize("seed", range(6))
def test_any_import_then_its_undo_changes_nothing(workspace, seed):
    random = np.random.default_rng(seed)

    def export():
        rows = [
            f"{n},{'abcde'[n % 5]},{random.integers(4)}@x.org,2026-01-{n + 1:02},"
            f"{random.choice([10, 20])},{random.choice([0, 0, 5, 10])},{n} Elm St,01970"
            for n in random.permutation(14)[:7]
        ]
        load(workspace, ORDERS, *rows, source=random.choice(["till", "web"]))

    states = []
    for _ in range(4):
        states.append(state(workspace))
        export()
    for before in reversed(states):
        undo_latest(workspace)
        assert state(workspace) == before

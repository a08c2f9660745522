import sqlite3
from contextlib import closing
from datetime import date

import pytest

from planner.common.units import day_number
from planner.domain.channel import Channel
from planner.exporting.files import Target
from planner.importing.parsed import ReadOptions
from planner.workflows.customers import book as keeping
from planner.workflows.customers.customer_file import customer_file
from planner.workflows.importing.import_files import import_files
from planner.workflows.importing.undo_import import undo_latest
from planner.workflows.workspace.backup import back_up, restore
from tests.customers.consent.asking import may
from tests.shops import query, write

SHOP = "Customer ID,Email,Accepts Email Marketing,Total Spent,Total Orders,Tax Exempt"
ORDERS = "Name,Email,Financial Status,Lineitem name,Accepts Marketing,Created at,Subtotal"
TILL = "customer_id,email,email_consent,date,amount"
FILES = {
    "yes": (SHOP, "7,ann@x.org,yes,10,1,no"),
    "no": (SHOP, "7,ann@x.org,no,20,2,no"),
    "no-again": (SHOP, "7,ann@x.org,no,30,3,no"),
    "no-moved": (SHOP, "7,new@x.org,no,20,2,no"),
    "subscribed": ("Email Address,MEMBER_RATING,OPTIN_TIME", "ann@x.org,2,2024-01-01"),
    "nonsubscribed": ("Email Address,MEMBER_RATING,OPTIN_TIME", "ann@x.org,2,"),
    "dated-yes": ("email,email_consent,email_consent_date", "ann@x.org,yes,2025-04-01"),
    "jan-yes": (ORDERS, "#1,ann@x.org,paid,Tea,yes,2025-01-05,5"),
    "jan-no": (ORDERS, "#1,ann@x.org,paid,Tea,no,2025-01-05,5"),
    "mar-no": (ORDERS, "#2,ann@x.org,paid,Tea,no,2025-03-05,5"),
    "may-yes": (ORDERS, "#3,ann@x.org,paid,Tea,yes,2025-05-05,5"),
    "till-yes-moved-no": (TILL, "7,old@x.org,yes,2025-01-05,5", "7,ann@x.org,no,2025-03-05,5"),
}
FILES["jan-may-yes"] = (*FILES["jan-yes"], FILES["may-yes"][1])


@pytest.fixture
def play(workspace, tmp_path):
    """Steps have spaces between them, and files that come together a plus. Returns the notices."""

    def play(steps):
        notices = []
        for step in steps.split():
            if step == "undo":
                undo_latest(workspace)
            elif step == "backup":
                back_up(workspace, Target(tmp_path / "mine.db", overwrite=True))
            elif step == "restore":
                restore(workspace.path, tmp_path / "mine.db")
            elif step == "opt-in":
                keeping.opt_in(workspace, "ann@x.org", Channel.EMAIL)
            else:
                paths = [write(tmp_path, *FILES[n], name=f"{n}.csv") for n in step.split("+")]
                files = import_files(workspace, paths, ReadOptions()).files
                notices = [notice for file in files for notice in file.notices]
        return " ".join(notices)

    return play


@pytest.mark.parametrize(
    "steps",
    [
        "yes no",
        "yes no undo",
        "yes no undo undo yes",
        "yes backup no restore",
        "backup yes no restore yes",
        "yes backup no restore backup restore yes",
        "yes no yes",
        "no+yes",
        "yes+no",
        "no+yes yes",
        "subscribed yes no",
        "subscribed no",
        "yes no subscribed",
        "yes no dated-yes",
        "yes no-moved undo",
        "yes no opt-in yes no",
        "yes no opt-in no-again",
        "no no-again+yes",
        "jan-yes mar-no",
        "mar-no jan-yes",
        "jan-yes+yes mar-no yes",
        "no jan-yes",
        "mar-no jan-may-yes undo subscribed",
        "mar-no backup jan-may-yes restore subscribed",
        "till-yes-moved-no subscribed",
    ],
)
def test_a_withdrawal_lasts(workspace, play, steps):
    play(steps)
    assert may(workspace, "email") == set()


@pytest.mark.parametrize(
    "steps",
    [
        "no yes",
        "no undo yes",
        "no subscribed",
        "no subscribed no-again",
        "no subscribed mar-no",
        "no yes backup restore",
        "no opt-in no-again",
        "no backup yes restore yes",
        "yes nonsubscribed",
        "yes no opt-in",
        "yes backup no opt-in restore",
        "jan-no+yes",
        "yes+jan-no",
        "may-yes mar-no",
        "jan-yes mar-no may-yes",
        "jan-yes mar-no dated-yes",
        "mar-no jan-may-yes",
        "jan-may-yes mar-no",
    ],
)
def test_a_no_that_came_first_or_was_lifted_loses_nobody(workspace, play, steps):
    play(steps)
    assert len(may(workspace, "email")) == 1


@pytest.mark.parametrize(
    ("steps", "says"),
    [
        ("yes no", "1 person said yes to e-mail before, and no now"),
        ("till-yes-moved-no", "1 person said yes to e-mail before, and no now"),
        ("no+yes", "For 1 person, a yes and a no to e-mail cannot be put in order"),
        ("subscribed no", "cannot be put in order"),
        ("yes no yes", "this file's yes to e-mail is not shown to be later"),
    ],
)
def test_the_import_says_when_the_no_wins(play, steps, says):
    assert says in play(steps)


@pytest.mark.parametrize("steps", ["yes yes", "yes no no-again", "jan-may-yes mar-no"])
def test_and_is_silent_otherwise(play, steps):
    assert play(steps) == ""


def test_a_list_that_still_says_no_outranks_an_earlier_order_imported_after_it(workspace, play):
    play("no")
    with closing(sqlite3.connect(workspace.path)) as connection, connection:
        connection.execute("UPDATE consent SET recorded_day = ?", [day_number(date(2025, 2, 1))])
    play("backup may-yes")
    assert len(may(workspace, "email")) == 1
    play("restore no-again may-yes")
    assert may(workspace, "email") == set()


def test_the_customers_file_shows_the_withdrawal_once(workspace, play):
    play("yes backup no restore")
    assert [line.partition(": ")[2] for line in customer_file(workspace, "7").consent_lines] == [
        "agreed, e-mail (yes.csv)",
        "withdrew consent, e-mail (no.csv)",
    ]


def test_restoring_again_and_again_does_not_grow_the_log(workspace, play):
    play("yes no backup restore")
    size = "SELECT (SELECT count(*) FROM consent), (SELECT max(id) FROM imports)"
    before = query(workspace, size)
    play("backup restore " * 3)
    assert query(workspace, size) == before


@pytest.mark.parametrize(
    ("steps", "named"), [("no yes", True), ("no yes yes", False), ("yes no yes", False)]
)
def test_a_yes_after_a_no_is_named_since_its_file_may_be_the_older(play, steps, named):
    assert ("1 person said no to e-mail before, and yes now" in play(steps)) == named

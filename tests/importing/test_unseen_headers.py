"""Under headers never seen before, an import is right, or refused with its cause."""

from dataclasses import replace
from datetime import date

import pytest

from tests.importing.unseen_files import Written, random_file
from tests.importing.unseen_shops import report, run_trials
from tests.importing.unseen_truth import Line, Order, Person, Shop
from tests.importing.unseen_verdict import RIGHT, WRONG, examine

SHOPS = 300
LEAST_RIGHT = 0.5
"""The share of shops that must be read, so that refusing them all is no way to pass."""


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return run_trials(SHOPS, 0, tmp_path_factory.mktemp("unseen"))


def test_no_shop_is_misread(trials):
    wrong = sum(trial.verdict.outcome == WRONG for trial in trials)
    assert wrong == 0, report(trials)


def test_enough_shops_are_read(trials):
    right = sum(trial.verdict.outcome == RIGHT for trial in trials)
    assert right >= LEAST_RIGHT * SHOPS, report(trials)


ANN, BEN = Person("1", email="ann@example.org"), Person("2", email="ben@example.org")
SALE = Order(1, ANN, date(2024, 3, 20), (Line(0, 1, 1000),), 0, 0, 0, tax_inside=False)


@pytest.mark.parametrize(
    ("people", "orders", "fault"),
    [
        ([ANN], [SALE], ""),
        ([ANN, BEN], [SALE], "customers"),
        ([ANN], [SALE, SALE], "orders"),
        ([ANN], [replace(SALE, discount=1)], "net sales"),
        ([ANN], [replace(SALE, day=date(2024, 3, 21))], "first and last day"),
        ([BEN], [SALE], "e-mail misread"),
        ([ANN], [], "kind of file"),
    ],
)
def test_the_examiner_sees_each_difference(tmp_path, people, orders, fault):
    header = {"ref": "customer_id", "email": "email", "date": "date", "amount": "amount"}
    text = "customer_id,email,date,amount\n1,ann@example.org,2024-03-20,10.00\n"
    written = Written(Shop(frozenset(), people, orders, []), "composed", header, text, "")
    assert examine(written, tmp_path / "shop.csv").kind == fault


def test_a_seed_gives_the_same_file_again():
    assert random_file(3, 7).text == random_file(3, 7).text

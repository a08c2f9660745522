import numpy as np
import pytest

from planner.common.errors import InputError
from planner.learning.cross_validation import choose_scheme
from planner.learning.outcome import read_outcome
from planner.learning.request import Request
from planner.learning.results import Split
from tests.models.response_tables import contacts, typed

DAYS = np.datetime64("2025-01-01") + np.random.default_rng(0).integers(0, 40, 300).astype("m8[D]")
PEOPLE = np.arange(300) // 5


def scheme(columns, **options):
    data, request = typed(contacts(300)[0].assign(**columns)), Request("reply", **options)
    outcome = read_outcome(data, request)
    return choose_scheme(data, request, outcome.rows, outcome.task, outcome.values, set())


def test_later_rows_are_predicted_from_earlier_ones():
    chosen = scheme({"sent": DAYS})
    assert chosen.split is Split.TIME
    assert all(DAYS[fold.train].max() < DAYS[fold.test].min() for fold in chosen.folds)


@pytest.mark.parametrize("name", ["customer_id", "offer_id"])
def test_a_group_is_never_on_both_sides(name):
    chosen = scheme({name: PEOPLE})
    assert (chosen.split, chosen.column) == (Split.GROUP, name)
    assert all(set(PEOPLE[fold.train]).isdisjoint(PEOPLE[fold.test]) for fold in chosen.folds)


def test_birthdays_counts_and_a_refusal_leave_the_split_random():
    assert scheme({"birth_date": DAYS, "campaign": PEOPLE}).split is Split.RANDOM
    assert scheme({"sent": DAYS}, by_time="").split is Split.RANDOM


def test_a_split_that_was_asked_for_and_cannot_be_made_is_refused():
    with pytest.raises(InputError, match="validate by time"):
        scheme({"sent": "2025-01-01"}, by_time="sent")

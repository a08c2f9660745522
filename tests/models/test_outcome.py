import numpy as np
import pytest

from planner.common.errors import InputError
from planner.learning.outcome import read_outcome
from planner.learning.request import Request, Task
from tests.models.response_tables import table


def read(cells, name="y", **options):
    return read_outcome(table(**{name: cells}), Request(name, **options))


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "no"), ("TRUE", "FALSE"), ("1", "0"), ("Y", "N"), ("bought", "left")]
)
def test_yes_is_recognised_even_where_it_is_the_commoner(yes, no):
    outcome = read([yes] * 30 + [no] * 10)
    assert (outcome.task, outcome.labels, outcome.values.sum()) == (Task.YES_NO, (no, yes), 30)


def test_mixed_spellings_are_one_answer():
    assert read(["yes", "Y", "TRUE", "no", "0"] * 10).values.tolist() == [1, 1, 1, 0, 0] * 10


def test_the_rarer_of_two_other_values_is_yes_unless_told():
    cells = ["stayed"] * 30 + ["left"] * 10
    assert "“left” counts as yes" in read(cells).notices[0]
    assert read(cells, yes="Stayed").values.sum() == 30


def test_codes_are_classes_and_quantities_are_amounts():
    codes = [3, 5, 36, 37, 999] * 10
    assert read(codes, "TripType").task is Task.CLASS
    assert read(codes, "spend").task is Task.AMOUNT
    assert read(codes, "TripType", task=Task.AMOUNT).task is Task.AMOUNT
    assert read(np.random.default_rng(0).poisson(20, 500)).task is Task.AMOUNT


@pytest.mark.parametrize("blank", ["", "N/A", "unknown"])
def test_blank_outcomes_are_dropped_with_a_notice(blank):
    outcome = read([blank, "yes", "no"] * 20)
    assert outcome.rows[:3].tolist() == [1, 2, 4]
    assert "20 rows" in outcome.notices[0]


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["yes"] * 50, {}, "nothing to learn"),
        (["yes", "no"] * 5, {}, "at least 30"),
        (["yes"] * 2 + ["no"] * 50, {}, "only 2 rows"),
        ([f"note {n}" for n in range(200)], {}, "200 different values"),
        (["a", "b"] * 20, {"yes": "c"}, "never “c”"),
        (["a", "b"] * 20, {"task": Task.AMOUNT}, "holds text"),
    ],
)
def test_an_outcome_that_cannot_be_learnt_is_refused(cells, options, message):
    with pytest.raises(InputError, match=message):
        read(cells, **options)

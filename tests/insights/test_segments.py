from datetime import date

import numpy as np
import pandas as pd
import pytest

from planner.common.figures import Money
from planner.common.units import day_number
from planner.domain.tiers import own_tiers
from planner.insights.clustering import find_clusters
from planner.insights.segments import standing
from planner.insights.segments.cohorts import retention
from planner.insights.segments.habits import habits_of
from planner.insights.segments.results import Cohort
from planner.insights.segments.segmenting import segment
from planner.reports.exhibits import Verdict
from planner.reports.insights import segments

AS_OF = date(2025, 6, 30)
TODAY = day_number(AS_OF)


def ledger(rows):
    """From (customer, days ago, amount)."""
    frame = pd.DataFrame(rows, columns=["customer", "day", "amount"])
    frame = frame.astype({"customer": "int64", "day": "int64", "amount": "float64"})
    return frame.assign(day=TODAY - frame["day"], discount=0.0)


def segmented(rows):
    orders = ledger(rows)
    return segment(orders, pd.Index(orders["customer"].unique()), AS_OF, None, None)


def test_planted_groups_are_found_and_named():
    random = np.random.default_rng(1)
    kinds = [(12, (0, 30), 40), (1, (500, 600), 40), (1, (0, 30), 400)]
    found = segmented(
        (customer, random.integers(*ages), value * random.uniform(0.9, 1.1))
        for customer in range(150)
        for orders, ages, value in [kinds[customer % 3]]
        for _ in range(orders)
    )
    names = [set(found.customers["group"][kind::3]) for kind in range(3)]
    assert found.distinct_groups and list(map(len, names)) == [1, 1, 1]
    for (name,), word in zip(names, ["frequent", "long-absent", "big-order"], strict=True):
        assert word in name.split()


def test_one_cloud_has_no_clusters():
    assert find_clusters(np.random.default_rng(2).normal(size=(600, 4)), 4) is None


def test_equal_values_get_equal_scores_and_one_order_is_no_loyalty():
    found = segmented([(n, 5, 20) for n in range(18)] + [(18, 90, 5), (19, 1, 70), (19, 9, 70)])
    assert len(found.customers[:18].drop_duplicates()) == 1
    assert found.customers["segment"][[0, 18, 19]].tolist() == ["occasional", "lapsed", "champions"]
    assert sum(map(sum, found.heat)) == 20


def test_tiers_go_by_the_last_year_and_ignore_the_future():
    rows = [(n, 10, n + 1) for n in range(20)] + [(0, 400, 999), (1, -1, 999), (19, 5, -19.5)]
    found = segmented(rows).customers["tier"]
    assert found.index[found == "gold"].tolist() == [17, 18]
    assert found.index[found == "silver"].tolist() == [13, 14, 15, 16]


@pytest.mark.parametrize("customers", [0, 1, 3, 60])
def test_tiny_or_uniform_shops_get_no_structure(customers):
    found = segmented((n, 0, 25) for n in range(customers))
    assert (found.tiers, found.segments, found.groups, found.slipping) == ((), (), (), None)
    assert isinstance(segments.exhibits(found, Money())[0], Verdict)


def test_slipping_is_valuable_overdue_and_not_long_gone():
    rows = [(n, 50, 10) for n in range(20)]
    for customer, silence, amount in [(20, 100, 90), (21, 5, 90), (22, 500, 90), (23, 100, 1)]:
        rows += [(customer, silence + 10 * order, amount) for order in range(5)]
    habits = habits_of(ledger(rows), TODAY)
    assert habits.index[standing.valuable_and_slipping(habits)].tolist() == [20]
    chances = pd.Series(0.9, habits.index).mask(habits.index == 22, 0.1)
    assert standing.flight_risks(habits, chances)[[20, 21, 22]].tolist() == [
        "medium",
        "low",
        "high",
    ]


def test_a_worked_cohort_table():
    months = {1: [3, 4, 4, 6], 2: [3, 5], 3: [3, 4], 4: [3], 5: [4, 6], 6: [4], 7: [6]}
    rows = [(n, (AS_OF - date(2025, m, 9)).days, 10) for n in months for m in months[n]]
    orders = ledger([*rows, (4, 45, -5)])
    assert retention(orders, TODAY).cohorts == (
        Cohort(date(2025, 3, 1), 4, (0.5, 0.25, 0.25)),
        Cohort(date(2025, 4, 1), 2, (0, 0.5)),
    )
    assert [c.returned for c in retention(orders, TODAY - 1).cohorts] == [(0.5, 0.25), (0,)]


def test_only_real_tiers_are_taken_for_the_shops_own():
    names = ["Membership", "frontier", "Loyalty Tier", "Member since", "Price tier", "VIP level"]
    found = [own_tiers([name], lambda _: pd.Series(["a", "b"])) for name in names]
    assert [each.attribute for each in found if each] == ["Membership", "Loyalty Tier", "VIP level"]
    assert own_tiers(names, lambda _: pd.Series(["a", "b"])).attribute == "Loyalty Tier"
    assert own_tiers(["Membership"], lambda _: pd.Series(["Yes", "no"])) is None
    own = own_tiers(["tier"], lambda _: pd.Series(["Gold", "GOLD", "Gold", "Gold+"]))
    assert own.tiers.tolist() == ["Gold", "Gold", "Gold", "Gold+"]

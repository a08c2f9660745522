from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from planner.common.errors import InputError
from planner.learning.uplift.arms import arm_codes, find_arms
from planner.learning.uplift.training import train
from planner.reports.models.uplift import exhibits
from tests.models.uplift.trials import REQUEST, people, typed, with_sales


@pytest.mark.parametrize(
    ("cells", "control"),
    [(["0.0", "1.0"], "0"), (["None", "Card"], "NONE"), (["none", "10"], "None"), (["", "a"], "")],
)
def test_the_control_is_found_however_it_is_spelled(cells, control):
    data = typed(pd.DataFrame({"sent": cells * 30, "other": 1}))
    arms = find_arms(data, "sent", control, np.arange(60))
    assert arms.names == (cells[1],)
    assert arm_codes(data.values["sent"], arms.keys).tolist() == [0, 1] * 30


@pytest.mark.parametrize(
    ("size", "changes", "message"),
    [
        (200, {"control": "holdout"}, "Nobody has.*“card”"),
        (200, {"control": None}, "--control.*“card”"),
        (200, {"outcome": "kind"}, "classes.*“loyal”"),
        (34, {}, "at least 20.*“card”"),
    ],
)
def test_refusals_name_the_values_found(size, changes, message):
    with pytest.raises(InputError, match=message):
        train(typed(with_sales(people(size), lambda t: 0.5)), replace(REQUEST, **changes))


def test_columns_from_after_the_contact_are_left_out_unless_kept():
    table = with_sales(people(2000), lambda t: 0.1 + 0.1 * (t.sent == "card"))
    sent, luck = (table.sent == "card").to_numpy(), np.random.default_rng(3).random(2000)
    table = table.assign(
        spend=table.bought * table.age,
        visit=(table.bought | (luck < 0.1 + 0.1 * sent)) * 1.0,
        scanned=(sent & (luck < 0.3)) * 1.0,
    )
    card = train(typed(table), REQUEST).card
    assert set(card.afterwards) == {"spend", "visit", "scanned"} and not card.unlike
    kept = train(typed(table), replace(REQUEST, keep=("spend",))).card
    assert set(kept.afterwards) == {"visit", "scanned"}


@pytest.mark.parametrize(
    "picked", [lambda t: t.age > 45, lambda t: (t.age > 45) ^ t.kind.isin(["loyal", "cold"])]
)
def test_a_picked_audience_is_no_random_test(picked):
    table = people(1000)
    luck = np.random.default_rng(4).random(1000)
    table["sent"] = np.where(luck < 0.15 + 0.7 * picked(table), "card", "nothing")
    card = train(typed(with_sales(table, lambda t: 0.1 + 0.4 * picked(t))), REQUEST).card
    assert not card.randomised and not card.arms[0].proven and not card.afterwards
    assert "no random test" in exhibits(card)[0].text

import numpy as np
import pytest

from planner.learning.features import choose_features
from planner.learning.outcome import read_outcome
from planner.learning.request import Request
from planner.learning.response.leakage import screen
from tests.models.response_tables import table

RNG = np.random.default_rng(0)
REPLY = (RNG.random(2000) < 0.15).astype(int)
NOISE = RNG.normal(size=2000).round(3)
STRONG = (NOISE + 1.5 * REPLY).round(3)


def suspects(name, cells, keep=()):
    data, request = table(**{name: cells, "reply": REPLY}), Request("reply", keep=keep)
    found = screen(data, request, choose_features(data, request)[0], read_outcome(data, request))
    return [(suspect.column, suspect.used) for suspect in found.suspects]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", REPLY * (np.abs(NOISE) + 1)),
        ("x", np.where(REPLY, "2025-03-01", "")),
        ("duration", STRONG),
        ("visit", REPLY | (NOISE > 0.5)),
        ("spend", REPLY * (NOISE > 0.5) * NOISE),
    ],
)
def test_a_column_known_afterwards_is_left_out_unless_kept(name, cells):
    assert suspects(name, cells) == [(name, False)]
    assert suspects(name, cells, keep=(name,)) == [(name, True)]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("PageValues", STRONG),
        ("spend", STRONG),
        ("contract_duration", STRONG),
        ("previous_outcome", STRONG),
        ("duration", NOISE),
    ],
)
def test_strength_or_a_name_alone_is_no_evidence(name, cells):
    assert suspects(name, cells) == []


def test_a_very_strong_column_is_flagged_but_used():
    assert suspects("x", (NOISE + 2.6 * REPLY).round(3)) == [("x", True)]

"""Seeded random keys and clicks, which must never crash the app or show a fault of ours."""

import os
import random

import pytest

from planner import workflows
from planner.planning.terms import Terms
from planner.ui.kit.dialogs import Question
from tests.workflows.shops import load

STEPS = int(os.environ.get("PLANNER_RANDOM_STEPS", 25))
KEYS = [
    *"1234567nedclxprstomwuab[]/50",
    *["enter"] * 8,
    *["escape"] * 5,
    *("tab", "tab", "down", "up", "space", "pagedown", "backspace", "f1"),
    *("ctrl+s", "ctrl+l", "ctrl+r", "ctrl+e", "ctrl+t"),
]
AWKWARD = (
    "customer_id,date,amount,first_name,last_name,address,postcode",
    "[/b],2026-01-05,30,=SUM(A1),A&B <Ltd> [/b],1 Elm St,01970",
    "2,2026-01-05,0,,,,",
)


@pytest.fixture(params=["empty", "awkward", "stocked"])
def shop(request, workspace):
    if request.param == "awkward":
        load(workspace, *AWKWARD)
    if request.param == "stocked":
        request.getfixturevalue("stocked")
        workflows.plan.draft(workspace, "[red]Spring", ["card"], Terms(0.5))
    return workspace


async def test_random_use(using, shop, request, monkeypatch):
    monkeypatch.setattr(workflows.demo, "open_demo", lambda progress: shop)
    chance = random.Random(f"{request.node.name} {STEPS}")
    done = []
    async with using(shop) as user:
        for _ in range(STEPS):
            if chance.random() < 0.15:
                done.append((chance.randrange(80), chance.randrange(23)))
                await user.click(None, offset=done[-1])
            else:
                done.append(chance.choice(KEYS))
                await user.press(done[-1])
            screen = user.app.screen
            fault = isinstance(screen, Question) and screen.heading == "Something went wrong"
            assert not fault, (screen.parts, done[-20:])

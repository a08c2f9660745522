import asyncio
import sqlite3
from contextlib import closing

from planner.domain.terms import Terms
from planner.store.db.workspace import Workspace
from planner.workflows import offers
from planner.workflows.campaigns import plan
from planner.workflows.customers import privacy
from tests.workspace.faults.naming import name_shop


async def test_the_app_catches_up_with_a_command(using, stocked):
    async with using(stocked) as user:
        state = user.app.state
        await user.press("3")
        await state.call(offers.copy_offer, "card", "own")
        assert not stocked.changed_elsewhere()
        scores = state.scores.run

        command = Workspace(stocked.path)
        offers.copy_offer(command, "card", "from outside")
        privacy.erase_person(command, "c001")
        async with asyncio.timeout(120):
            while state.shop.totals.customers == 120:
                await user.settle()
        await user.settle()
        assert "from outside" in user.sees
        assert state.shop.totals.customers == 119 and state.scores.run != scores


async def test_the_app_says_that_it_waits_and_still_takes_keys(using, workspace, monkeypatch):
    monkeypatch.setattr("planner.store.db.connection._TRY_SECONDS", 0.01)
    async with using(workspace) as user:
        with closing(sqlite3.connect(workspace.path)) as command:
            command.execute("BEGIN IMMEDIATE")
            saving = user.app.run_worker(user.app.state.call(name_shop, "Patient"))
            while "Waiting for other" not in user.sees:
                assert not saving.is_finished
                await user.pilot.pause()
            await user.pilot.press("f1")
            assert user.app.screen.heading == "Help"
        await saving.wait()


async def test_the_workbench_notices_that_its_draft_was_launched(using, stocked):
    plan.draft(stocked, "Spring", ["card"], Terms(0.5, everyone=True))
    async with using(stocked) as user:
        await user.press("4", "enter")
        assert not user.app.screen.launched
        plan.launch(Workspace(stocked.path), "Spring")
        async with asyncio.timeout(120):
            while not user.app.screen.launched:
                await user.settle()
        assert user.app.screen.form.disabled

import threading

from planner.domain.terms import Terms
from planner.ui.kit.flows import run_guarded
from planner.ui.kit.jobs import ProgressDialog
from planner.workflows import offers
from planner.workflows.campaigns import plan


async def test_a_refusal_is_a_dialog(using, stocked):
    plan.draft(stocked, "Spring", ["card"], Terms(0.5))
    async with using(stocked) as user:
        await user.press("3", "d", "enter")
        assert "is the offer of “Spring”" in user.sees


async def test_a_fault_of_ours_is_a_dialog_too(using, stocked, monkeypatch, faults):
    monkeypatch.setattr(offers, "list_offers", lambda workspace: 1 / 0)
    async with using(stocked) as user:
        await user.press("3")
        assert "ZeroDivisionError" in user.sees
        await user.press("enter", "1")
        assert "Net sales" in user.sees
    assert faults.pop().exc_info[0] is ZeroDivisionError


async def test_slow_work_shows_progress_and_stops_on_request(using, workspace):
    ended = threading.Event()

    def endless(workspace, progress):
        try:
            while not ended.wait(0.01):
                progress("Counting sheep", 0.5)
        finally:
            ended.set()

    async with using(workspace) as user:
        run_guarded(user.app, lambda: user.app.state.slow("Waiting", endless), "test")
        while not (isinstance(user.app.screen, ProgressDialog) and "Counting sheep" in user.sees):
            await user.pilot.pause()
        await user.press("escape")
        assert ended.is_set()
        assert not isinstance(user.app.screen, ProgressDialog)

import pandas as pd
import pytest

from planner.ui.models import actions
from planner.workflows import offers
from tests.shops import write


async def test_a_form_is_filled_in_by_keys_and_goes_to_what_is_missing(using, workspace):
    async with using(workspace) as user:
        await user.press("3", "n", "A", "down", "enter", "h", "enter", "down", "down", "ctrl+s")
        assert "Cost each: this is needed" in user.sees
        await user.press("2", "enter")
    offer = offers.get_offer(workspace, "A")
    assert (offer.channel, offer.cost) == ("phone", 2)


@pytest.mark.parametrize("keys", ["3 e", "6 n"])
async def test_the_focused_field_of_a_long_form_stays_in_sight(using, stocked, keys):
    async with using(stocked) as user:
        await user.press(*keys.split())
        screen = user.app.screen
        rows, fields = screen.query_one("#rows"), screen.query("#rows Input")
        assert rows.max_scroll_y
        fields.last().focus()
        for key in ("up", "down", "pageup", "pagedown"):
            await user.pilot.wait_for_scheduled_animations()
            before = screen.focused
            await user.press(key)
            await user.pilot.wait_for_scheduled_animations()
            assert key.startswith("page") or screen.focused is not before
            assert screen.can_view_entire(screen.focused)


async def test_a_refused_table_keeps_its_form_and_reviews_need_no_model(
    using, workspace, tmp_path, monkeypatch
):
    async def picked(state, title):
        rows = ["a,Card,Lovely and fresh", "b,Card,Awful and broken", "a,No card,Lovely"]
        return write(tmp_path, "area,segment,review", *rows, name="past.csv")

    monkeypatch.setattr(actions, "pick_file", picked)
    async with using(workspace) as user:
        await user.press("5", "c")
        assert "Arm segment" in user.sees
        await user.fill(before="area")
        await user.press("ctrl+s")
        assert user.sees.index("No card (1 row)") < user.sees.index("Card (2 rows)")
        await user.press("enter")
        assert "“Outcome” needs a column of numbers" in user.sees
        await user.press("enter")
        assert "Known before area" in user.sees

        await user.press("escape", "m")
        await user.fill(text="review")
        await user.press("enter")
    good, bad, _ = pd.read_csv(tmp_path / "past-scored.csv")["score"]
    assert good > bad

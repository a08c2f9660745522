from planner.ui.campaigns import measure
from tests.campaigns.mailed import buy, launch
from tests.shops import write


async def test_a_result_follows_the_delivery_and_the_responders(
    using, stocked, tmp_path, monkeypatch
):
    sent, held = launch(stocked)
    buy(stocked, [*sent[:70], held[0]])

    async def picked(state, title):
        return write(tmp_path, "customer_id", sent[0], *held[:25])

    monkeypatch.setattr(measure, "pick_file", picked)
    async with using(stocked) as user:
        await user.press("4", "m")
        assert "It paid" in user.sees
        assert "may be borrowed" in user.sees
        await user.press("n")
        await user.fill(name="Again")
        await user.press("enter")
        assert "Again draft" in user.sees
        await user.press("escape", "down", "m")
        await user.press("d")
        await user.fill(delivery="2025-07-10")
        await user.press("enter")
        assert "the window is unfinished" in user.sees
        await user.press("i")
        await user.click("Button.-primary")
        await user.press("enter")
        assert "It lost money" in user.sees
        await user.press("escape", "a")
        assert "It lost money on the whole" in user.sees
        await user.press("d")
        await user.fill(first="2025-08-01")
        await user.click("Button.-primary")
        assert "No launched campaign" in user.sees

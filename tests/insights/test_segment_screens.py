from tests import shops


async def test_segments_open_and_export_and_trips_explain_their_absence(stocked, using, tmp_path):
    async with using(stocked) as user:
        await user.press("7", "s")
        assert "Twelve-month value" in user.sees
        await user.press("x", "enter")
        assert len(shops.rows(tmp_path / "segments.csv")) == shops.CUSTOMERS
        await user.press("escape", "escape", "t", "m", "tab", "enter")
        assert "there are no baskets" in user.sees

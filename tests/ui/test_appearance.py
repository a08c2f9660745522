from PIL import Image

from planner.workflows.letterhead import describe_shop


async def test_the_theme_is_remembered(using, workspace):
    for dark in (True, False):
        async with using(workspace) as user:
            assert user.app.current_theme.dark is dark
            await user.press("ctrl+t")
    async with using(workspace) as user:
        assert user.app.current_theme.dark


async def test_the_shop_form_restyles_dates_and_removes_the_logo(using, stocked, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "logo.png")
    describe_shop(stocked, logo=tmp_path / "logo.png")
    async with using(stocked) as user:
        assert "Your shop" in user.sees and "30 Jun 2025" in user.sees
        await user.press("s")
        await user.fill(name="Tea & Co", dates=4, logo=2)
        await user.press("enter")
        assert user.app.desk.shop.name == "Tea & Co" and "30.06.2025" in user.sees
        assert "Jun 2025" not in user.sees and not user.app.desk.shop.has_logo

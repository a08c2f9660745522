from PIL import Image

from planner.workflows.workspace.letterhead import describe_shop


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
        assert user.app.state.shop.name == "Tea & Co" and "30.06.2025" in user.sees
        assert "Jun 2025" not in user.sees and not user.app.state.shop.has_logo


async def test_without_colour_the_tab_row_and_field_still_stand_out(using, stocked, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    def marked(emphasis):
        pieces = [piece for row in user.app.screen._compositor.render_strips() for piece in row]
        styles = [piece.style for piece in pieces if piece.style]
        assert all(not c or c.is_default for style in styles for c in (style.color, style.bgcolor))
        return "".join(p.text for p in pieces if p.style and getattr(p.style, emphasis))

    async with using(stocked) as user:
        await user.press("3")
        assert "Offers" in marked("reverse") and "card" in marked("reverse")
        assert "Home" not in marked("reverse")
        await user.press("e")
        assert "card" in marked("underline") and "0.5" not in marked("underline")

from tests import shops
from tests.insights.product_offers import tea_shop


async def test_takers_are_shown_and_exported(using, workspace, tmp_path):
    shops.load(workspace, *tea_shop.export())
    async with using(workspace) as user:
        await user.press("7", "p", "tab")
        await user.fill(name="chai")
        await user.press("enter")
        assert "“[b]Chai”?" in user.sees
        await user.fill(name="[b]chai")
        await user.press("enter")
        assert "the product “[b]Chai”" in user.sees
        assert "earlier windows" in user.sees
        await user.press("x", "enter")
    assert len(shops.rows(tmp_path / "takers-b-chai.csv")) == tea_shop.PEOPLE

from planner.common.shop_style import ShopStyle
from planner.common.shop_style import using as styled
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.ui.importing.screen import ImportScreen
from planner.ui.kit.declared import fields_for
from planner.workflows.workspace import letterhead
from tests import shops


async def test_the_shop_form_sets_how_figures_are_written(using, stocked):
    letterhead.describe_shop(stocked, currency="EUR")
    async with using(stocked) as user:
        await user.press("s")
        assert "Automatic: €1,234.50" in user.sees
        user.app.screen.query_one("#locale").focus()
        await user.press("enter")
        await user.pilot.press(*"Germ")
        await user.press("enter")
        assert "Germany: 1.234,50 €" in user.sees
        await user.click("Button.-primary")
        assert user.app.state.shop.chosen_locale == "de_DE"
        assert "0 €" in user.sees


async def test_the_currency_is_asked_for_when_no_file_has_told_it(using, workspace, tmp_path):
    file = shops.write(tmp_path, "customer_id,date,amount,country", "a,2026-01-05,1234.50,DE")
    async with using(workspace) as user:
        await user.app.push_screen(ImportScreen(user.app.state, file))
        await user.settle()
        await user.press("i")
        assert "Which currency?" in user.sees
        await user.fill(currency="eur")
        await user.press("enter")
        assert "1.234,50 € in net sales" in user.sees


def test_a_form_shows_an_offer_so_that_it_reads_back():
    offer = Offer("card", Channel.MAIL, cost=1.125, setup=1500, price_breaks=((1000, 1.05),))
    with styled(ShopStyle("de_DE", "EUR")):
        fields = {field.key: field for field in fields_for(Offer, offer)}
        assert fields["price_breaks"].value == "1000=1,05"
        for key in ("cost", "setup", "price_breaks"):
            assert fields[key].parse(fields[key].value) == getattr(offer, key)

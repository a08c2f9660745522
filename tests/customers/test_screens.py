from planner.importing.parsed import ReadOptions
from planner.ui.kit.listing import Listing
from planner.workflows import offers
from planner.workflows.importing import import_files

AWKWARD = ["a [/b]", "Acme [old] Ltd", "[bold", "A&B <Ltd>"]


async def test_customers_are_ranked_paged_and_sorted(using, stocked):
    async with using(stocked) as user:
        await user.press("2")
        listing = user.app.screen.query_one(Listing)
        chances = [card.score.p_buy for card in listing.items]
        assert chances == sorted(chances, reverse=True)
        assert "1–100 of 120" in user.sees
        await user.press("]")
        assert "101–120 of 120" in user.sees
        assert listing.items[0].score.p_buy <= chances[-1]

        await user.press("o", "o")
        orders = [card.orders for card in listing.items]
        assert orders == sorted(orders, reverse=True)
        assert "1–100 of 120" in user.sees


async def test_names_are_shown_as_typed_and_can_be_searched(using, workspace, tmp_path):
    file = tmp_path / "people.csv"
    file.write_text("id,company\n" + "".join(f"{n},{name}\n" for n, name in enumerate(AWKWARD, 1)))
    import_files.import_files(workspace, [file], ReadOptions())
    async with using(workspace) as user:
        await user.press("2", "down", "down", "down")
        assert all(name in user.sees for name in AWKWARD)
        await user.press("/", *"[OLD")
        assert "1–1 of 1" in user.sees
        assert "Acme [old] Ltd" in user.sees


async def test_an_offer_is_added_edited_and_deleted(using, workspace):
    async with using(workspace) as user:
        await user.press("3", "n")
        await user.fill(name="[/b] card", cost="0.85", reward=1, reward_value="110")
        await user.press("enter")
        assert "from 0% to 100%" in user.sees
        await user.fill(reward_value="10")
        await user.press("enter")
        assert "[/b] card post 10% off 0.85" in user.sees

        await user.press("e")
        await user.fill(cost="0.9")
        await user.press("enter")
        assert offers.get_offer(workspace, "[/b] card").cost == 0.9
        await user.press("d", "enter")
        assert "No offers yet" in user.sees


async def test_the_palette_reaches_another_tab(using, workspace):
    async with using(workspace) as user:
        commands = {c.title: c for c in user.app.get_system_commands(user.app.screen)}
        user.app.call_later(commands["Add an offer"].callback)
        await user.settle()
        assert "New offer" in user.sees


async def test_help_explains_the_tab_and_its_keys(using, workspace):
    async with using(workspace, (120, 40)) as user:
        await user.press("3", "?")
        assert "An offer is what you send" in user.sees
        assert "n Add an offer" in user.sees


async def test_what_if_follows_its_fields(using, workspace):
    async with using(workspace) as user:
        await user.press("w")
        await user.fill(contacts="1,000,000", cost="2", response="1", profit="220")
        await user.fill(top="25", lift_multiple="3")
        assert "200,000" in user.sees
        assert "1,150,000" in user.sees

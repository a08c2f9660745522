from textual.widgets import OptionList

from planner.ui.importing.screen import ImportScreen
from planner.ui.kit.listing import Listing
from planner.workflows.workspace import overview
from tests.shops import book, load, rows, write


async def pick(user, label):
    menu = user.app.screen.query_one(OptionList)
    menu.highlighted = [option.prompt.plain for option in menu.options].index(label)
    await user.press("enter")


async def test_a_mapping_is_corrected_a_doubt_settled_and_rejects_saved(using, workspace, tmp_path):
    file = write(tmp_path, "customer_id,date,Zing", "a,03/04/2026,30", "b,05/06/2026,[/b]")
    async with using(workspace) as user:
        user.app.push_screen(ImportScreen(user.app.state, file))
        await user.settle()
        listing = user.app.screen.query_one(Listing)
        listing.move_cursor(row=listing.items.index("Zing"))
        await user.press("c")
        await pick(user, "Amount")
        assert "Zing Amount 30 [/b]" in user.sees

        await user.press("i")
        assert "Which is meant?" in user.sees
        await user.press("enter")
        assert "Which currency?" in user.sees
        await user.press("escape")
        assert "1 order added" in user.sees
        await user.press("tab", "enter", "enter")
    assert rows(tmp_path / "rejected.csv")[0]["Zing"] == "[/b]"
    assert overview.overview(workspace).totals.sales == 30


async def test_a_file_that_is_no_table_ends_in_a_dialog(using, workspace, tmp_path):
    (tmp_path / "empty.csv").touch()
    async with using(workspace) as user:
        user.app.push_screen(ImportScreen(user.app.state, tmp_path / "empty.csv"))
        await user.settle()
        assert "Cannot use this file" in user.sees
        await user.press("enter")
        assert "Try the demo" in user.sees


async def test_a_file_whose_encoding_is_not_found_waits_to_be_told_it(using, workspace, tmp_path):
    file = tmp_path / "wide.csv"
    file.write_bytes(b"customer_id,date,Zing\na,2026-03-04,30\n" + b"\x00b")
    async with using(workspace) as user:
        user.app.call_later(user.app.push_screen, ImportScreen(user.app.state, file))
        await user.settle()
        assert "“Encoding” under “Options”" in user.sees
        file.write_bytes("customer_id,date,Zing\nå,2026-03-04,30.50\n".encode("mac_roman"))
        await user.press("o", *["down"] * 4, *"macroman", "ctrl+s")
        assert "customer_id Customer id å" in user.sees
        assert "recognised as “Amount”" in user.sees


async def test_the_latest_import_is_undone_from_home(using, workspace):
    load(workspace, "id,first_name", "1,Ann")
    async with using(workspace) as user:
        await user.press("u", "tab", "enter", "enter")
        assert "Try the demo" in user.sees


async def test_a_customer_is_added_tagged_merged_and_erased(using, workspace):
    load(workspace, "id,first_name,last_name,address,postcode", "1,Ann,Lee,1 Elm St,01970")
    async with using(workspace) as user:
        await user.press("2", "n")
        await user.fill(first_name="A.", last_name="Lee", email="nonsense")
        await user.press("enter")
        assert "is not an e-mail address" in user.sees
        await user.fill(email="ann@x.org", address="1 Elm Street", postcode="01970")
        await user.press("enter", "t")
        await user.fill(tags="VIP", note="Rang")
        await user.press("enter", "d")
        assert "One person? (1 of 1)" in user.sees
        await user.press("enter")
        assert [(r["email"], r["tags"]) for r in book(workspace).values()] == [("ann@x.org", "vip")]

        await user.press("enter")
        await pick(user, "Erase them for good")
        await user.press("tab", "enter", "enter")
        assert "No customers yet" in user.sees

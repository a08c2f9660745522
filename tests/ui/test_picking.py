from tests.shops import write


async def test_a_file_is_picked_by_typing_its_name(using, workspace, tmp_path):
    write(tmp_path, "customer_id,date,amount", "7,2025-01-13,5", name="may.csv")
    async with using(workspace) as user:
        user.app.state.folder = tmp_path
        await user.press("i", *"may.csv", "enter")
        assert "a spreadsheet of orders" in user.sees

from tests.insights.recommend import hobbies
from tests.shops import book, load, rows


async def test_from_the_page_to_a_customer_a_tag_and_a_file(using, workspace, tmp_path):
    load(workspace, *(line.replace("Teapot", "[b]Teapot") for line in hobbies.lines()))
    async with using(workspace) as user:
        await user.press("7", "r")
        assert "Recommended most" in user.sees
        await user.press("c")
        await user.fill(who="T07")
        await user.press("enter")
        assert "1 [b]Teapot T2 Bought by others who bought" in user.sees
        await user.press("escape", "x", "enter", "enter", "l")
        await user.fill(like_value="T00", top="3")
        await user.click("Button.-primary")
        await user.press("t")
        await user.fill(tag="tea")
        await user.press("enter")
        assert "Tagged 3 customers" in user.sees
    assert book(workspace)["T05"]["tags"] == "tea"
    assert len(rows(tmp_path / "recommendations.csv")) == 240

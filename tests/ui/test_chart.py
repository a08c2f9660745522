from textual.app import App

from planner.ui.kit.chart import Chart, Drawing


async def test_columns_rise_and_fall_from_zero_to_scale():
    class Page(App):
        CSS = "Chart { height: 5; }"

        def compose(self):
            yield Chart()

    async with Page().run_test(size=(20, 5)) as pilot:
        chart = pilot.app.query_one(Chart)
        drawing = Drawing([3, 1.5, None, -1], ["red"] * 4, [(0, "Jan")])
        chart.show(lambda width: drawing, lambda value: f"{value:g}"[:2])
        assert [line.rstrip() for line in chart.render().plain.splitlines()] == [
            "     3 │█",
            "       │█▄",
            "     0 │██",
            "    -1 │   █",
            "        Jan",
        ]

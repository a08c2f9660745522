"""Draws the README's picture from the demo: `python -m docs.screenshot`."""

import asyncio
import re
from pathlib import Path

from planner.ui.app import PlannerApp
from planner.workflows.demo import open_demo


async def main() -> None:
    app = PlannerApp(open_demo(fresh=True))
    async with app.run_test(size=(120, 36)) as pilot:
        for key in ("4", "enter"):
            await pilot.press(key)
            await pilot.pause(2)
        # The picture must not make its readers fetch a font.
        picture = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
    picture = picture.replace("<text ", '<text xml:space="preserve" ')
    Path(__file__).with_name("workbench.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    asyncio.run(main())

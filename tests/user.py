import asyncio
from contextlib import asynccontextmanager

import pytest
from textual.screen import ModalScreen

from planner.ui.app import PlannerApp
from planner.ui.kit.jobs import ProgressDialog


class User:
    """Presses keys and reads the screen, waiting for the app as a person would."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        async with asyncio.timeout(120):
            calm = 0
            while calm < 2:
                await self.pilot.pause()
                calm = 0 if self._busy() else calm + 1

    def _busy(self):
        screen = self.app.screen
        asking = isinstance(screen, ModalScreen) and not isinstance(screen, ProgressDialog)
        return any(
            not worker.is_finished
            and not (asking and worker.node is self.app and worker.group != "score")
            for worker in self.app.workers
        )

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def click(self, target, **where):
        await self.pilot.click(target, **where)
        await self.settle()

    async def fill(self, **values):
        for key, value in values.items():
            self.app.screen.query_one(f"#{key}").value = value
        await self.settle()

    @property
    def sees(self):
        """The screen's words, without line breaks and borders."""
        strips = self.app.screen._compositor.render_strips()
        return " ".join(" ".join(strip.text for strip in strips).replace("│", " ").split())


@pytest.fixture
def using(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    @asynccontextmanager
    async def start(workspace, size=(80, 24), own_path=None):
        async with PlannerApp(workspace, own_path).run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            await user.settle()
            yield user

    return start

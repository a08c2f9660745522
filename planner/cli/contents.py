"""Every command, in the order of the job, as `planner --help` lists them."""

from functools import cached_property
from importlib import import_module
from typing import Any

from typer import Typer
from typer.core import TyperGroup
from typer.main import get_group

SECTIONS = {
    "Bring your data in": ("workspace.demo", "importing", "workspace.shop"),
    "Plan and send": (
        "offers",
        "audiences.audiences",
        "campaigns.plan",
        "campaigns.campaigns",
        "campaigns.export_campaign",
        "audiences.proofs",
    ),
    "Find out if it worked": ("campaigns.measure",),
    "Learn from a past campaign's table": ("models.compare", "models.models"),
    "Know the customers": (
        "customers.book",
        "customers.export",
        "insights.segments",
        "insights.trips",
        "insights.product_offers",
        "insights.recommend",
        "insights.feedback",
    ),
    "Look after the workspace": ("workspace.backup",),
}
"""The modules of `planner.cli` that have commands, each in its `app`."""


class CommandList(TyperGroup):
    """The commands load when one is wanted, so that the app opens without them."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        del self.commands

    @cached_property
    def commands(self) -> Any:  # type: ignore[override]
        return {name: each for section in self._sections.values() for name, each in section.items()}

    @cached_property
    def _sections(self) -> dict[str, dict[str, Any]]:
        return {title: _gathered(modules) for title, modules in SECTIONS.items()}

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, section in self._sections.items():
            rows = [(n.ljust(width), each.get_short_help_str(80)) for n, each in section.items()]
            with formatter.section(title):
                formatter.write_dl(rows)


def _gathered(modules: tuple[str, ...]) -> dict[str, Any]:
    commands: dict[str, Any] = {}
    for module in modules:
        one = Typer(rich_markup_mode=None)
        one.add_typer(import_module(f"planner.cli.{module}").app)
        commands |= get_group(one).commands
    return commands

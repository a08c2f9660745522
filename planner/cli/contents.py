"""The list of commands in `planner --help`, in the order of the job."""

from functools import cached_property
from typing import Any

from typer.core import TyperGroup
from typer.main import get_group

SECTIONS = {
    "Bring your data in": ("demo", "import", "status", "shop", "imports", "undo"),
    "Plan and send": (
        "offer",
        "audience",
        "plan",
        "campaign",
        "launch",
        "export",
        "proof",
        "whatif",
    ),
    "Find out if it worked": ("measure", "report", "results"),
    "Learn from a past campaign's table": ("compare", "train", "predict", "model"),
    "Know the customers": (
        "customer",
        "customers",
        "score",
        "segments",
        "trips",
        "baskets",
        "takers",
        "recommend",
        "lookalikes",
        "feedback",
    ),
}
_THE_REST = "Look after the workspace"


class Contents(TyperGroup):
    """The commands load when one is wanted, so that the app opens without them."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        del self.commands

    @cached_property
    def commands(self) -> Any:  # type: ignore[override]
        from planner.cli.commands import app

        return get_group(app).commands

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        placed = {name for names in SECTIONS.values() for name in names}
        rest = tuple(name for name in self.commands if name not in placed)
        for title, names in (SECTIONS | {_THE_REST: rest}).items():
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].get_short_help_str(limit=80))
                        for name in names
                    ]
                )

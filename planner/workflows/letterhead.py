"""How a shop appears on its reports: its name, logo, currency and date style."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from planner.common import entry, figures
from planner.common.figures import DateStyle
from planner.exporting.report import Letterhead
from planner.store import shop
from planner.store.workspace import Workspace


def describe_shop(
    workspace: Workspace,
    name: str | None = None,
    currency: str | None = None,
    dates: DateStyle | None = None,
    logo: Path | None = None,
    *,
    remove_logo: bool = False,
) -> None:
    """All or nothing. None leaves a value as it is."""
    entry.require(not (logo and remove_logo), "Give a new logo or remove the old one, not both.")
    image = _read(logo) if logo else None
    with workspace.writing() as db:
        profile = shop.profile(db)
        if name is not None:
            profile.name = name.strip() and entry.name(name)
        if currency is not None and currency != profile.currency:
            profile.currency = entry.currency(currency)
        if dates:
            profile.date_style = dates.value
        if image or remove_logo:
            shop.set_logo(db, image)


def date_style(workspace: Workspace) -> DateStyle:
    with workspace.reading() as db:
        return DateStyle(shop.profile(db).date_style)


@contextmanager
def stationery(workspace: Workspace) -> Iterator[Letterhead]:
    """Word a report inside this, and its dates are in the shop's style."""
    with workspace.reading() as db:
        letterhead = Letterhead(shop.profile(db).name, shop.logo(db))
    with figures.dates_in(date_style(workspace)):
        yield letterhead


def _read(logo: Path) -> bytes:
    from planner.importing.logo import read_logo  # Few commands need Pillow.

    return read_logo(logo.expanduser())

"""The form that says how the shop appears on its reports."""

from enum import Enum, auto

from planner import workflows
from planner.common import entry
from planner.common.figures import DateStyle
from planner.ui.desk import Desk
from planner.ui.kit.fields import Choice, Entry, Field
from planner.ui.picking import pick_file
from planner.workflows.overview import Overview


class _Logo(Enum):
    LEAVE = auto()
    PICK = auto()
    REMOVE = auto()


async def describe_shop(desk: Desk) -> None:
    given = await desk.fill_in("Your shop", _fields(desk.shop))
    if not given:
        return
    describe = workflows.letterhead.describe_shop
    details = given["name"] or "", given["currency"], given["dates"]
    await desk.call(describe, *details, remove_logo=given["logo"] is _Logo.REMOVE)
    await desk.reload()
    if given["logo"] is _Logo.PICK and (path := await pick_file(desk, "Your logo: PNG or JPEG")):
        await desk.slow("Reading the logo", lambda workspace, _: describe(workspace, logo=path))
        await desk.reload()
        desk.notify(f"Reports now carry {path.name}.")


def _fields(shop: Overview) -> list[Field]:
    code = shop.money.currency if len(shop.money.currency) == 3 else ""
    logos = [("None", _Logo.LEAVE), ("Choose a file…", _Logo.PICK)]
    if shop.has_logo:
        logos = [
            ("Keep it", _Logo.LEAVE),
            ("Choose another…", _Logo.PICK),
            ("Remove it", _Logo.REMOVE),
        ]
    return [
        Entry("name", "Name", entry.name, shop.name, "none", hint="Printed on reports."),
        Entry(
            "currency",
            "Currency",
            entry.currency,
            code,
            "as in your files",
            hint="Three letters, such as EUR. Nothing is converted.",
        ),
        Choice(
            "dates",
            "Date style",
            [(style.value, style) for style in DateStyle],
            shop.date_style,
            hint="For reports and screens. Dates are still typed as YYYY-MM-DD.",
        ),
        Choice(
            "logo",
            "Logo",
            logos,
            hint="A PNG or JPEG, printed on reports. You pick the file after Save.",
        ),
    ]

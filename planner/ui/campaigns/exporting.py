"""Asking in what form to hand a campaign on."""

from planner import workflows
from planner.common import entry
from planner.common.figures import counted
from planner.exporting.files import TABLES
from planner.exporting.formats import Format
from planner.exporting.report import Paper
from planner.exporting.sheets import Nudge, Sheet
from planner.insight.recommend.limits import MOST_COLUMNS, require_top
from planner.ui.desk import Desk
from planner.ui.kit.dialogs import Question
from planner.ui.kit.fields import Choice, Entry, Flag
from planner.ui.saving import announce, ask_target
from planner.workflows.campaigns import Campaign

_PURPOSES = {
    Format.LIST: "a table of whom to contact, as CSV or Excel.",
    Format.LABELS: "a PDF to print on Avery sheets.",
    Format.MAILCHIMP: "a file to import there.",
    Format.KLAVIYO: "a file to import there.",
    Format.AUDIT: "the figures behind each choice; not for sending.",
}


async def export(desk: Desk, campaign: Campaign, title: str = "") -> None:
    format = await _ask_format(desk, campaign, title or f"Export “{campaign.name}”")
    if format is Format.LABELS:
        await _save_labels(desk, campaign.name)
    elif format:
        await _save_table(desk, campaign.name, format)


async def _ask_format(desk: Desk, campaign: Campaign, title: str) -> Format | None:
    if campaign.launched:
        preface, formats = "Ready to send.", Format.suiting(campaign.channels)
    else:
        preface, formats = "A draft has no list to send. Launch it first.", [Format.AUDIT]
    purposes = [f"{format.title()}: {_PURPOSES[format]}" for format in formats]
    buttons = [*(format.title() for format in formats), "Close"]
    place = await desk.ask(Question(title, [preface, *purposes], buttons))
    return None if place is None or place == len(formats) else formats[place]


async def _save_table(desk: Desk, name: str, format: Format) -> None:
    stem = name if format is Format.LIST else f"{name} {format}"
    suffixes = TABLES if format in (Format.LIST, Format.AUDIT) else (".csv",)
    hint = "How many next products to name for each customer."
    fields = [Entry("recommend", "Recommend", _columns, blank="none", hint=hint)]
    more = [] if format is Format.AUDIT else fields
    answer = await ask_target(desk, f"{format.title()} of “{name}”", stem, suffixes, more)
    if answer is None:
        return
    target, top = answer[0], answer[1].get("recommend")
    exported = await desk.slow(
        "Exporting",
        lambda workspace, progress: (
            workflows.export_campaign.export_audit(workspace, name, target, progress)
            if format is Format.AUDIT
            else workflows.export_campaign.export_list(
                workspace, name, target, format, top, progress
            )
        ),
    )
    await announce(desk, exported)


async def _save_labels(desk: Desk, name: str) -> None:
    usual = Sheet.usual_on(Paper.usual_with(desk.shop.money))
    fields = [
        Choice("sheet", "Sheet", [(sheet.label, sheet) for sheet in Sheet], usual),
        Entry("across", "Nudge right", _distance, "0", unit="mm", hint="Negative moves left."),
        Entry("down", "Nudge down", _distance, "0", unit="mm", hint="Negative moves up."),
        Flag("test_page", "Test page", hint="One sheet of outlines, to check the printer."),
    ]
    answer = await ask_target(desk, f"Labels of “{name}”", f"{name} labels", (".pdf",), fields)
    if answer is None:
        return
    target, chosen = answer
    sheet, nudge = chosen["sheet"], Nudge(chosen["across"], chosen["down"])
    exported = await desk.slow(
        "Drawing the labels",
        lambda workspace, progress: (
            workflows.export_campaign.export_test_page(workspace, name, target, sheet, nudge)
            if chosen["test_page"]
            else workflows.export_campaign.export_labels(
                workspace, name, target, sheet, nudge, progress
            )
        ),
    )
    written = f"Wrote {counted(exported.rows, 'label')} to {exported.path}."
    await desk.tell("Saved", written, *exported.notices)


def _columns(text: str) -> int:
    return require_top(entry.whole_number(text), MOST_COLUMNS)


def _distance(text: str) -> float:
    """Checked while the form is still open."""
    return Nudge(entry.amount(text)).across

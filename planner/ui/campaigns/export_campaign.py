"""Asking in what form to hand a campaign on."""

from planner.common import entry, figures
from planner.common.progress import Progress
from planner.exporting.files import TABLES, Exported, Target
from planner.exporting.formats import Format
from planner.exporting.report import Paper
from planner.exporting.sheets import Nudge, Sheet
from planner.insights.recommend.request import MOST_COLUMNS, require_top
from planner.ui.kit.dialogs import Question
from planner.ui.kit.fields import Choice, Entry, Flag
from planner.ui.shared.saving import save_file
from planner.ui.shared.state import AppState
from planner.workflows.campaigns import export_campaign
from planner.workflows.campaigns.campaigns import Campaign

_PURPOSES = {
    Format.LIST: "a table of whom to contact, as CSV or Excel.",
    Format.LABELS: "a PDF to print on Avery sheets.",
    Format.MAILCHIMP: "a file to import there.",
    Format.KLAVIYO: "a file to import there.",
    Format.AUDIT: "the figures behind each choice; not for sending.",
}


async def export(state: AppState, campaign: Campaign, title: str = "") -> None:
    format = await _ask_format(state, campaign, title or f"Export “{campaign.name}”")
    if format is Format.LABELS:
        await _save_labels(state, campaign.name)
    elif format:
        await _save_table(state, campaign.name, format)


async def _ask_format(state: AppState, campaign: Campaign, title: str) -> Format | None:
    if end := campaign.last_day:
        preface = (
            "Ready to send. To see whether it paid, "
            f"import newer orders once {figures.day(end)} has passed."
        )
        formats = Format.suiting(campaign.channels)
    else:
        preface, formats = "A draft has no list to send. Launch it first.", [Format.AUDIT]
    purposes = [f"{format.title()}: {_PURPOSES[format]}" for format in formats]
    buttons = [*(format.title() for format in formats), "Close"]
    place = await state.ask(Question(title, [preface, *purposes], buttons))
    return None if place is None or place == len(formats) else formats[place]


async def _save_table(state: AppState, name: str, format: Format) -> None:
    def write(target: Target, progress: Progress, recommend: int | None = None) -> Exported:
        exports, workspace = export_campaign, state.workspace
        if format is Format.AUDIT:
            return exports.export_audit(workspace, name, target, progress)
        return exports.export_list(workspace, name, target, format, recommend, progress)

    stem = name if format is Format.LIST else f"{name} {format}"
    suffixes = TABLES if format in (Format.LIST, Format.AUDIT) else (".csv",)
    hint = "How many next products to name for each customer."
    fields = [Entry("recommend", "Recommend", _columns, blank="none", hint=hint)]
    more = [] if format is Format.AUDIT else fields
    await save_file(state, f"{format.title()} of “{name}”", stem, write, more, suffixes)


async def _save_labels(state: AppState, name: str) -> None:
    def write(
        target: Target,
        progress: Progress,
        sheet: Sheet,
        across: float,
        down: float,
        test_page: bool,
    ) -> Exported:
        exports, workspace, nudge = export_campaign, state.workspace, Nudge(across, down)
        if test_page:
            return exports.export_test_page(workspace, name, target, sheet, nudge)
        return exports.export_labels(workspace, name, target, sheet, nudge, progress)

    usual = Sheet.usual_on(Paper.usual_with(state.shop.money))
    fields = [
        Choice("sheet", "Sheet", [(sheet.label, sheet) for sheet in Sheet], usual),
        Entry("across", "Nudge right", _distance, "0", unit="mm", hint="Negative moves left."),
        Entry("down", "Nudge down", _distance, "0", unit="mm", hint="Negative moves up."),
        Flag("test_page", "Test page", hint="One sheet of outlines, to check the printer."),
    ]
    await save_file(state, f"Labels of “{name}”", f"{name} labels", write, fields, (".pdf",))


def _columns(text: str) -> int:
    return require_top(entry.whole_number(text), MOST_COLUMNS)


def _distance(text: str) -> float:
    """Checked while the form is still open."""
    return Nudge(entry.number(text)).across

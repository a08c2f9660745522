"""What can be done with one customer."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from planner.common import entry
from planner.domain.channel import Channel
from planner.domain.person import DETAIL_LABELS
from planner.ui.kit.dialogs import Menu, Question, SavingDialog
from planner.ui.kit.fields import Choice, Entry, Flag
from planner.ui.shared.fields import ANY_CHANNEL
from planner.ui.shared.saving import ask_target
from planner.ui.shared.state import AppState
from planner.workflows.customers import book, privacy

if TYPE_CHECKING:
    from planner.workflows.customers.customer_file import CustomerFile

Action = Callable[[AppState, "CustomerFile"], Awaitable[None]]


async def choose(state: AppState, file: "CustomerFile") -> None:
    choices: list[tuple[str, Action]] = [
        ("Edit their details", edit),
        ("Tags and notes", annotate),
        ("Record an opt-out or consent", record_consent),
        ("Merge with another customer", merge),
        *[("Undo the merge", unmerge)] * file.merged,
        ("Export all that is held on them", export),
        ("Erase them for good", erase),
    ]
    if action := await state.ask(Menu(_name(file), choices)):
        await action(state, file)


async def add(state: AppState) -> None:
    await _details(state, "New customer", {}, partial(_saved, state, None))


async def edit(state: AppState, file: "CustomerFile") -> None:
    await _details(state, _name(file), file.card.details, partial(_saved, state, file.card.key))


async def _details(
    state: AppState, title: str, now: Mapping[str, str], save: Callable[..., Awaitable[int]]
) -> None:
    fields = [
        Entry(field, label, str, now.get(field, ""), blank="")
        for field, label in DETAIL_LABELS.items()
    ]
    await state.ask(SavingDialog(title, fields, save))


async def _saved(state: AppState, key: int | None, /, **typed: str | None) -> int:
    details = {field: text or "" for field, text in typed.items()}
    if key is None:
        return await state.call(lambda workspace: book.add_customer(workspace, details))
    return await state.call(book.edit_customer, key, details)


async def annotate(state: AppState, file: "CustomerFile") -> None:
    fields = [
        Entry(
            "tags", "Tags", entry.tags, ", ".join(file.tags), "none", hint="With commas between."
        ),
        Entry("note", "New note", entry.detail, blank="none"),
        *[Flag("afresh", "Delete old notes")] * bool(file.notes),
    ]
    if given := await state.fill_in(_name(file), fields):
        key, afresh = file.card.key, given.get("afresh", False)
        await state.call(book.set_tags, key, given["tags"] or ())
        await state.call(book.annotate, key, given["note"] or "", afresh=afresh)


async def record_consent(state: AppState, file: "CustomerFile") -> None:
    async def save(agreed: bool, channel: Channel | None) -> None:
        if not agreed:
            await state.call(book.opt_out, file.card.key, channel)
            return
        entry.require(channel is not None, "Consent is given for one channel at a time.")
        await state.call(book.opt_in, file.card.key, channel or Channel.MAIL)

    fields = [
        Choice(
            "agreed",
            "They",
            [("opted out", False), ("agreed to be contacted", True)],
            hint="Agreeing lifts an opt-out, so record it only on their own word.",
        ),
        Choice("channel", "Channel", ANY_CHANNEL),
    ]
    await state.ask(SavingDialog(_name(file), fields, save, "Record"))


async def merge(state: AppState, file: "CustomerFile") -> None:
    async def save(other: str) -> None:
        await state.call(book.merge, file.card.key, other)

    other = Entry("other", "Same as", hint="The other's id or e-mail. A merge can be undone.")
    await state.ask(SavingDialog(_name(file), [other], save, "Merge"))


async def unmerge(state: AppState, file: "CustomerFile") -> None:
    await state.call(book.unmerge, file.card.key)


async def export(state: AppState, file: "CustomerFile") -> None:
    if answer := await ask_target(state, f"Export {_name(file)}", _name(file), (".json",)):
        key, target = file.card.key, answer[0]
        await state.call(lambda workspace: privacy.export_person(workspace, key, target))
        await state.tell("Saved", f"Wrote {target.path}.")


async def erase(state: AppState, file: "CustomerFile") -> None:
    await _erase(state, file.card.key)


async def erase_anyone(state: AppState) -> None:
    async def find(who: str) -> str:
        await state.call(privacy.erasure_of, who)
        return who

    field = Entry("who", "Who", hint="Their id or e-mail. They need not be a customer.")
    if who := await state.ask(SavingDialog("Erase a person", [field], find, "Next")):
        await _erase(state, who)


async def _erase(state: AppState, who: int | str) -> None:
    whom = (await state.call(privacy.erasure_of, who)).whom
    effect = [
        f"This erases {whom} from the workspace and its automatic backups, and no import will "
        "bring them back. Their orders stay in the totals, without a name.",
        "It cannot be undone. To stop contacting someone, record an opt-out instead.",
    ]
    if await state.ask(Question("Erase for good?", effect, ("Cancel", "Erase"), "-error")) != 1:
        return
    notices = await state.slow(
        "Erasing",
        lambda workspace, progress: privacy.erase_person(workspace, who, progress),
    )
    await state.tell(
        "Erased", "Lists and backups that you saved yourself are not touched.", *notices
    )


def _name(file: "CustomerFile") -> str:
    return file.card.name or file.card.label

"""Changing one audience."""

from collections.abc import Iterator
from typing import Any

from planner.common import entry
from planner.common.figures import counted
from planner.domain.audience import SavedAudience
from planner.ui.kit.dialogs import Menu, SavingDialog
from planner.ui.kit.fields import Entry
from planner.ui.shared.picking import pick_file
from planner.ui.shared.state import AppState
from planner.workflows.audiences import audiences
from planner.workflows.audiences.filtering.kinds import KINDS, criterion_of


async def edit(state: AppState, start: SavedAudience) -> str:
    """One with no name is new. Returns the name that it was saved under, or ""."""
    saved = ""

    async def save(name: str, **filters: Any) -> None:
        nonlocal saved
        audience = SavedAudience(name, tuple(filter(None, filters.values())))
        saved = (await state.call(audiences.save_audience, audience, start.name)).name

    name = Entry(
        "name",
        "Name",
        entry.name,
        start.name,
        hint="Such as “Lapsed regulars”. Then fill in only the filters that you want.",
    )
    title = "Edit audience" if start.name else "New audience"
    await state.ask(SavingDialog(title, [name, *_filter_fields(start)], save))
    return saved


async def copy(state: AppState, audience: SavedAudience) -> str:
    """Returns the copy's name, or ""."""
    saved = ""

    async def save(name: str) -> None:
        nonlocal saved
        saved = (await state.call(audiences.copy_audience, audience.name, name)).name

    field = Entry("name", "Name", entry.name, f"{audience.name} (copy)")
    await state.ask(SavingDialog("Copy audience", [field], save, "Copy"))
    return saved


async def exclude(state: AppState, audience: SavedAudience) -> None:
    another: bool | None = True
    if audience.exclusions:
        choices = [("Replace it with another file", True), ("Remove it", False)]
        held = f"It has {counted(audience.exclusions, 'entry', 'entries')}."
        another = await state.ask(Menu("Exclusion file", choices, held))
    if another is None:
        return
    file = audiences.ExclusionFile()
    if another:
        path = await pick_file(state, "Ids, e-mails, phones or addresses to leave out")
        if path is None:
            return
        file = await state.slow(
            "Reading", lambda _, progress: audiences.read_exclusions(path, {}, progress)
        )
    await state.call(audiences.save_audience, audience, audience.name, file)
    if file.notices:
        await state.tell("Check the exclusion file", *file.notices)


def _filter_fields(audience: SavedAudience) -> Iterator[Entry]:
    for key, kind in KINDS.items():
        texts = [criterion_of(one).text for one in audience.filters if one.kind == key]
        if kind.several or not texts:
            texts.append("")
        hint = kind.hint + " Once saved, there is room for another." * kind.several
        for place, text in enumerate(texts):
            yield Entry(f"{key}-{place}", kind.label, kind.filter, text, "", hint=hint)

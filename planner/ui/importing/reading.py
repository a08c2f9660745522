"""Asking how a file is to be read."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from planner.common.progress import Progress
from planner.importing.fields import FIELDS, LABELS
from planner.importing.parsed import (
    AS_RECOGNISED,
    AmbiguousError,
    DateOrder,
    DecimalMark,
    DoubtError,
    FileKind,
    FilePreview,
    ReadOptions,
)
from planner.ui.kit.dialogs import Menu, Question
from planner.ui.kit.fields import Choice, Entry
from planner.ui.kit.option_names import in_app_words
from planner.ui.shared.fields import ANY_CHANNEL
from planner.ui.shared.state import AppState

Result = TypeVar("Result")

_AUTO = ("as the file shows", None)


async def ask_options(state: AppState, now: ReadOptions, seen: FilePreview) -> ReadOptions | None:
    orders = [_AUTO, ("day first", DateOrder.DMY), ("month first", DateOrder.MDY)]
    marks = [_AUTO, ("1,234.50", DecimalMark.POINT), ("1.234,50", DecimalMark.COMMA)]
    fields = [
        Choice("kind", "Kind", [_AUTO, *((kind.value, kind) for kind in FileKind)], now.kind),
        Choice(
            "channel", "Opt-outs from", ANY_CHANNEL, now.channel, hint="For a list of opt-outs."
        ),
        Choice("dates", "Dates", orders, now.dates),
        Choice("decimal", "Amounts", marks, now.decimal),
        Entry(
            "encoding",
            "Encoding",
            value=now.encoding or "",
            blank=seen.encoding or "none needed",
            hint="If accents look wrong, try cp1252, cp1250, mac_roman or shift_jis.",
        ),
        Entry(
            "source",
            "Source",
            value=now.source or "",
            blank="as recognised",
            hint="Name the system, if its ids could clash with another file's.",
        ),
        Entry(
            "no_sale",
            "No sale",
            value=", ".join(now.no_sale),
            blank="the usual statuses",
            hint="Other statuses whose orders do not count, with commas between them.",
        ),
    ]
    given = await state.fill_in("How to read the file", fields, "Apply")
    if given is None:
        return None
    given["no_sale"] = tuple(filter(None, map(str.strip, (given["no_sale"] or "").split(","))))
    same_kind = (given["kind"] or seen.kind) is seen.kind
    return replace(now, mapping=now.mapping if same_kind else {}, **given)


async def ask_field(
    state: AppState, now: ReadOptions, seen: FilePreview, column: str
) -> ReadOptions | None:
    """What one column means."""
    choices = [("None of these", ""), *((LABELS[field], field) for field in FIELDS[seen.kind])]
    field = await state.ask(Menu(f"“{column}” holds", choices))
    if field is None:
        return None
    mapping = {**now.mapping, **{old: "" for old, was in seen.mapping.items() if was == column}}
    return replace(now, mapping={**mapping, field: column} if field else mapping)


async def _settle(state: AppState, now: ReadOptions, doubt: AmbiguousError) -> ReadOptions | None:
    kind = DateOrder if doubt.option == "dates" else DecimalMark
    choices = [(meaning, kind(value)) for value, meaning in doubt.choices.items()]
    answer = await state.ask(Menu(doubt.title, choices, doubt.question))
    return None if answer is None else replace(now, **{doubt.option: answer})  # type: ignore[arg-type]


async def until_settled(
    state: AppState,
    title: str,
    work: Callable[[ReadOptions, Progress], Result],
    start: ReadOptions = AS_RECOGNISED,
) -> tuple[ReadOptions, Result] | None:
    """Asks about each column that can be read in two ways, and about an unlikely result."""
    options: ReadOptions | None = start
    while now := options:
        try:
            return now, await state.slow(title, lambda _, progress: work(now, progress))
        except AmbiguousError as doubt:
            options = await _settle(state, now, doubt)
        except DoubtError as doubt:
            asked = Question(doubt.title, [in_app_words(doubt.doubt)], ("Go back", "Import anyway"))
            options = replace(now, as_read=True) if await state.ask(asked) == 1 else None
    return None

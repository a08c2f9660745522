"""The fields that several forms ask for."""

from datetime import date

from planner.common import entry
from planner.domain.channel import Channel
from planner.domain.terms import MAX_DAYS, MIN_DAYS
from planner.ui.kit.fields import Entry

ANY_CHANNEL = (("every channel", None), *((channel.label, channel) for channel in Channel))


def window_field(days: int) -> Entry:
    hint = f"For how long orders count: {MIN_DAYS} to {MAX_DAYS} days."
    return Entry("days", "Window", entry.whole_number, str(days), hint=hint, unit="days")


def as_of_field(day: date | None) -> Entry:
    hint = f"{entry.date_spellings()}. Only what happened up to this day is used."
    return Entry("as_of", "As of", entry.day, str(day or ""), "latest", hint=hint)


def delivery_field(day: date) -> Entry:
    hint = (
        f"The day on which customers get it, as {entry.date_spellings()}. Orders count from then."
    )
    return Entry("delivery", "Delivery", entry.day, str(day), hint=hint)

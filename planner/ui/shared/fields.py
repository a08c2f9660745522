"""The fields that several forms ask for."""

from datetime import date

from planner.common import entry
from planner.domain.channel import CHANNELS
from planner.ui.kit.fields import Entry

ANY_CHANNEL = (("every channel", None), *CHANNELS)


def delivery_field(day: date) -> Entry:
    hint = (
        f"The day on which customers get it, as {entry.date_spellings()}. Orders count from then."
    )
    return Entry("delivery", "Delivery", entry.day, str(day), hint=hint)

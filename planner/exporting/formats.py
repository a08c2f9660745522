"""The forms in which a campaign can be handed on."""

from collections.abc import Collection
from enum import StrEnum

from planner.domain.channel import Channel


class Format(StrEnum):
    LIST = "list"
    LABELS = "labels"
    MAILCHIMP = "mailchimp"
    KLAVIYO = "klaviyo"
    AUDIT = "audit"

    @classmethod
    def suiting(cls, channels: Collection[Channel]) -> list["Format"]:
        return [format for format in cls if format.only_for in (None, *channels)]

    @property
    def only_for(self) -> Channel | None:
        return _ONLY_FOR.get(self)


_ONLY_FOR = {
    Format.LABELS: Channel.MAIL,
    Format.MAILCHIMP: Channel.EMAIL,
    Format.KLAVIYO: Channel.EMAIL,
}

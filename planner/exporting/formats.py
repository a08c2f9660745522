"""The forms in which a campaign can be handed on."""

from enum import StrEnum

from planner.common.channel import Channel


class Format(StrEnum):
    LIST = "list"
    LABELS = "labels"
    MAILCHIMP = "mailchimp"
    KLAVIYO = "klaviyo"
    AUDIT = "audit"

    @classmethod
    def suiting(cls, channel: Channel) -> list["Format"]:
        return [format for format in cls if _ONLY_FOR.get(format, channel) is channel]


_ONLY_FOR = {
    Format.LABELS: Channel.MAIL,
    Format.MAILCHIMP: Channel.EMAIL,
    Format.KLAVIYO: Channel.EMAIL,
}

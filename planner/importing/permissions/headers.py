"""Telling, from its name, that a column holds opt-outs or consent.

Names are matched by pattern and every match counts, since missing one would contact someone who
asked not to be.
"""

import re
from dataclasses import dataclass

from planner.common.channel import EVERY_CHANNEL, Channel
from planner.importing.recognition.layout import key

_OPT_OUT = re.compile(
    r"unsub|opt(ed|s)?out|suppress|black?list|blocklist|deceased|goneaway|^(is)?dnc(flag|list)?$"
    r"|^dnm$|(donot|dont|never|^no)(contact|e?mail|post(?!al|code)|call|phone|text|sms|market"
    r"|solicit|send|disturb|promo)|abgemeldet|abmeldung|werbesperre|keinewerbung|widerspruch"
    r"|nichtkontaktieren|desinscri|desabonn|nepascontacter|nocontactar|dadodebaja|disiscritt"
    r"|noncontattare|afgemeld|uitgeschreven|naocontactar"
)
_CONSENT = re.compile(
    r"consent|opt(ed)?in|subscribed|subscriber$|(email|sms|marketing|^)subscriptionstatus"
    r"|newsletter|permission|einwilligung|toestemming|consenso|mailinglist"
    r"|^(accepts?|allows?|may|can|okto)(e?mail|post|sms|text|phone|call|market|contact)"
    r"|marketing(ok|allowed|status)?$|^(e?mail|sms|post|phone)(ok|status)$"
)
_MAY_CONTACT = re.compile(r"(may|can|okto|allow|permissionto)contact|contact(able|ok|allowed)")
_ABOUT_A_PERMISSION = re.compile(r"(url|link|token|ip|source|method|level|page)$")
_NOT_MARKETING = re.compile(r"cookie|terms|privacy|photo|tracking|parent|transactional")
_WHEN = re.compile(r"(time|date|timestamp|edat)$")
_CHANNEL_WORDS = {
    Channel.EMAIL: re.compile(r"email|newsletter|courriel"),
    Channel.SMS: re.compile(r"sms|text"),
    Channel.PHONE: re.compile(r"phone|call|tele"),
    Channel.MAIL: re.compile(r"(?<!e)mail(?!ing|chimp)|post"),
}


@dataclass(frozen=True)
class PermissionColumn:
    column: str
    channel: str
    opts_out: bool
    """Whether a yes is an opt-out. If not, it is consent."""

    @staticmethod
    def for_field(field: str, column: str) -> "PermissionColumn":
        if field.endswith("contact"):
            return PermissionColumn(column, EVERY_CHANNEL, field == "do_not_contact")
        return PermissionColumn(column, field.partition("_")[0], field.endswith("opt_out"))

    @property
    def field(self) -> str:
        if self.channel == EVERY_CHANNEL:
            return "do_not_contact" if self.opts_out else "may_contact"
        return f"{self.channel}_{'opt_out' if self.opts_out else 'consent'}"


def named_channels(text: str) -> list[str]:
    return [channel.value for channel, words in _CHANNEL_WORDS.items() if words.search(key(text))]


def says_opt_out(text: str) -> bool:
    return bool(_OPT_OUT.search(key(text)))


def permission_columns(column: str) -> list[PermissionColumn]:
    """An opt-out that names no channel covers all; consent that names none is for e-mail only."""
    name = key(column)
    if _ABOUT_A_PERMISSION.search(name) or _NOT_MARKETING.search(name):
        return []
    channels = named_channels(column)
    if says_opt_out(column):
        return [PermissionColumn(column, channel, True) for channel in channels or [EVERY_CHANNEL]]
    if _MAY_CONTACT.fullmatch(name):
        return [PermissionColumn(column, EVERY_CHANNEL, False)]
    if _CONSENT.search(name) and not _WHEN.search(name):
        return [PermissionColumn(column, channel, False) for channel in channels or ["email"]]
    return []

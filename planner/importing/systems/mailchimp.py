"""Mailchimp's audience: a file for each status, which only its name or extra columns tell."""

from dataclasses import replace

from planner.domain.channel import Answer, Channel
from planner.importing.parsed import FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import Layout, Signature, names

_TYPICAL = names("member rating, optin time, optin ip, confirm time, last changed, leid, euid")


def _named(start: str) -> Signature:
    return Signature(typical=_TYPICAL, at_least=2, file_name=f"{start}(?![a-z])")


_UNSUBSCRIBED = Layout(
    "mailchimp",
    "Mailchimp's unsubscribed contacts",
    FileKind.OPT_OUTS,
    {"email": plain.PERSON["email"], "date": plain.OPTED_OUT_ON},
    Signature(typical=names("unsub time, unsub campaign title, unsub campaign id"), at_least=1),
    says=(Channel.EMAIL.value, Answer.OUT),
)
_CLEANED = replace(
    _UNSUBSCRIBED,
    system="Mailchimp's cleaned contacts",
    signature=Signature(
        typical=names("clean time, clean campaign title, clean campaign id"), at_least=1
    ),
    says=(Channel.EMAIL.value, Answer.BOUNCED),
)
_CONTACTS = Layout(
    "mailchimp",
    "Mailchimp contacts",
    FileKind.CUSTOMERS,
    plain.PERSON,
    Signature(typical=_TYPICAL, at_least=2),
    notice="Only the name of a Mailchimp file says whether its contacts subscribed, and this one "
    "does not, so no consent was recorded. Import Mailchimp's ZIP, or the file under its own "
    "name (subscribed_…).",
)

LAYOUTS = (
    _UNSUBSCRIBED,
    _CLEANED,
    replace(_UNSUBSCRIBED, signature=_named("unsubscribed")),
    replace(_CLEANED, signature=_named("cleaned")),
    replace(
        _CONTACTS,
        system="Mailchimp's subscribed contacts",
        signature=_named("subscribed"),
        says=(Channel.EMAIL.value, Answer.IN),
        notice="",
    ),
    replace(
        _CONTACTS,
        system="Mailchimp's non-subscribed contacts",
        signature=_named("non.?subscribed"),
        says=(Channel.EMAIL.value, Answer.NEVER),
        notice="",
    ),
    _CONTACTS,
)

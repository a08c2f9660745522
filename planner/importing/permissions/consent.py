"""What a cell of a consent, opt-out or bounce column says.

Whatever is unclear falls on the side of no contact.
"""

import re

from planner.domain.channel import EVERY_CHANNEL, Answer, Channel
from planner.importing.permissions.headers import says_opt_out
from planner.importing.permissions.remarks import (
    EMAIL,
    RemarkColumn,
    Said,
    Setting,
    listed_channels,
    objections,
)
from planner.importing.permissions.vocabulary import shape
from planner.importing.recognition.layout import key, names

NOTHING: Said = frozenset()
NEED_CONSENT = tuple(channel.value for channel in Channel if channel.needs_consent)

_YES = frozenset(names("yes, y, true, t, 1, ja, j, wahr, oui, vrai, sí, sim, vero, waar, tak"))
_NO = frozenset(names("no, n, false, f, 0, nein, falsch, non, faux, não, falso, nee, onwaar, nej"))
_BLANK = frozenset(names(", null, none, nan, 0000-00-00, 0000-00-00 00:00:00"))
_SUBSCRIBED = frozenset(
    names(
        "subscribed, resubscribed, opted in, opt in, double opt-in, confirmed opt-in, "
        "single opt-in, abonniert, abonné, abonnée, suscrito, suscrita, geabonneerd, prenumererar"
    )
)
_AGREED = _SUBSCRIBED | frozenset(
    names(
        "granted, given, consented, accepted, agreed, allow, allowed, express, explicit, "
        "subscriber, subscribe, signed up, angemeldet, eingewilligt, erteilt, inscrit, inscrite, "
        "accepté, aceptado, iscritto, iscritta, inscrito, aangemeld, ingeschreven, tilmeldt"
    )
)
_DECLINED = frozenset(
    names(
        "not subscribed, not opted in, no consent, not given, not consented, nicht abonniert, "
        "nicht angemeldet, non abonné, non inscrit, no suscrito, non iscritto, niet geabonneerd, "
        "niet aangemeld"
    )
)
_NEVER = frozenset(
    names(
        "never subscribed, non-subscribed, non-subscriber, never opted in, nie abonniert, "
        "jamais abonné, jamais inscrit, nunca suscrito, mai iscritto, nooit geabonneerd"
    )
)
_WITHDRAWN = frozenset(
    names(
        "withdrawn, revoked, refused, declined, denied, stop, stopped, objected, removed, blocked, "
        "widerrufen, abgelehnt, gesperrt, refusé, retiré, baja, revocado, revocato, ingetrokken"
    )
)
_UNANSWERED = _BLANK | frozenset(
    names("unknown, n/a, not set, not asked, unspecified, not specified, unbekannt, inconnu")
)
_IN_ORDER = frozenset(
    names(
        "active, ok, valid, good, verified, confirmed, deliverable, delivered, enabled, current, "
        "alive, living, aktiv, actif, activo, attivo, ativo, actief"
    )
)
_ORDINARY = _IN_ORDER | frozenset(
    names(
        "inactive, new, lead, prospect, customer, member, donor, guest, regular, returning, vip, "
        "lapsed, former, expired, cancelled, gold, silver, bronze, retail, wholesale, inaktiv, "
        "inactif, inactivo"
    )
)
_TICKS = frozenset("✓✔☑✅")
_CHANNELS = {key(word): channel.value for channel in Channel for word in (channel, channel.label)}


def is_yes(cell: str) -> bool:
    return cell in _TICKS or cell == "1.0" or (key(cell) in _YES and cell[0] != "-")


def is_no(cell: str) -> bool:
    return key(cell) in _NO or cell in ("0.0", "☐")


def is_set(cell: str) -> bool:
    return cell not in ("", "-", "[]") and not is_no(cell)


def is_unanswered(cell: str) -> bool:
    return key(cell) in _UNANSWERED and (bool(key(cell)) or not is_set(cell))


def is_in_order(cell: str) -> bool:
    """A status that is neither consent nor a reason to doubt it."""
    return key(cell) in _IN_ORDER


def is_ordinary(cell: str) -> bool:
    """A customer's status that has nothing to do with consent."""
    return key(cell) in _ORDINARY


def subscription(cell: str) -> Answer | None:
    """The words that answer for a mailing list with no heading to explain them."""
    word = key(cell)
    if word in _SUBSCRIBED:
        return Answer.IN
    return Answer.NEVER if word in _NEVER else Answer.NONE if word in _DECLINED else None


def in_consent_column(cell: str, channel: str, may_list: bool) -> Said:
    """With `may_list`, a cell can name the channels agreed to."""
    answer = subscription(cell)
    if is_yes(cell) or key(cell) in _AGREED:
        answer = Answer.IN
    elif is_no(cell):
        answer = Answer.NONE
    elif key(cell) in _WITHDRAWN:
        answer = Answer.OUT
    if answer and channel in NEED_CONSENT:
        return frozenset({(channel, answer)})
    if answer:
        # Post and calls need no consent, so only an opt-out can honour a no.
        return NOTHING if answer in (Answer.IN, Answer.NEVER) else _out(channel)
    own = () if channel == EVERY_CHANNEL else (channel,)
    if said := objections(cell, Setting(RemarkColumn.STATUS, own)):
        return said
    if says_opt_out(cell) and not _is_denial(cell):
        return _out(channel)
    listed = listed_channels(cell) if may_list else None
    return frozenset((named, Answer.IN) for named in listed or () if named in NEED_CONSENT)


def in_opt_out_column(cell: str, channel: str) -> Said:
    if not _is_marked(cell):
        return NOTHING
    if channel != EVERY_CHANNEL:
        return _out(channel) | (
            objections(cell, Setting(RemarkColumn.NOTE, (channel,))) & _out(EVERY_CHANNEL)
        )
    ours = [_CHANNELS.get(key(word), "") for word in re.split(r"[\s,;|/]+", cell)]
    listed = ours if all(ours) else listed_channels(cell)
    return _out(channel) if listed is None else _out(*listed)


def in_suppression_column(cell: str, channel: str, names_leavers: bool) -> Said:
    """A reason tells a bounce from an opt-out. Where leavers are named, no other reason is one."""
    if not _is_marked(cell):
        return NOTHING
    said = objections(
        cell, Setting(RemarkColumn.STATUS, () if channel == EVERY_CHANNEL else (channel,))
    )
    if said and all(answer is Answer.BOUNCED for _, answer in said):
        return said
    if names_leavers and not said and not is_yes(cell) and "unsub" not in cell.lower():
        return frozenset({(EMAIL, Answer.BOUNCED)})
    return in_opt_out_column(cell, channel)


def in_failure_column(cell: str, channel: str, of_validity: bool) -> Said:
    failed = is_no(cell) if of_validity else _is_marked(cell) and not is_unanswered(cell)
    return frozenset({(channel, Answer.BOUNCED)}) if failed else NOTHING


def _out(*channels: str) -> Said:
    return frozenset((channel, Answer.OUT) for channel in channels)


def _is_marked(cell: str) -> bool:
    word = key(cell)
    if not is_set(cell) or (word and word in _BLANK):
        return False
    clear = word in _SUBSCRIBED or word in ("allow", "allowed", "alive", "living")
    return not clear and not _is_denial(cell)


def _is_denial(cell: str) -> bool:
    """Such as “not deceased”."""
    return len(cell) < 30 and bool(re.fullmatch("[Nn][OoDb]|[OoDb][nZ]", shape(cell)))

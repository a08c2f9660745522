"""The objections in a status, a tag or a note.

The patterns here match the shapes of clauses, whose letters `vocabulary` gives.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from planner.domain.channel import EVERY_CHANNEL, Answer, Channel
from planner.importing.permissions.vocabulary import shape

Said = frozenset[tuple[str, Answer]]
"""Channels, each with its answer."""

MAIL, EMAIL, SMS, PHONE = (
    c.value for c in (Channel.MAIL, Channel.EMAIL, Channel.SMS, Channel.PHONE)
)


class RemarkColumn(Enum):
    """What a column holds, which decides how much a word in it proves."""

    STATUS = auto()
    NOTE = auto()
    NAME = auto()
    """Of a person, street or product, which may be any word."""
    ORDER_NOTE = auto()
    """Mostly about that delivery."""


@dataclass(frozen=True)
class Setting:
    text: RemarkColumn
    channels: tuple[str, ...] = ()
    """Those that the column is about, if it is about some."""
    bounces: bool = True
    """Whether a failure that names no channel is a message's, and not a payment's."""
    undeliverable: str = EMAIL
    """What that word most likely concerns."""


_NAMED = {"E": (EMAIL,), "M": (MAIL, EMAIL), "P": (MAIL,), "S": (SMS,), "T": (PHONE,)}
_LINK = re.compile(r"(?:://|www\.)\S*|(?<![^\s@(,;])[^\s@(,;]+@[^\s@(),;]+")
_BREAK = re.compile(r"[;|!()\[\]{}\r\n–—*]|\s-+\s|(?<!\b\w)\.|\.(?=\s\w\w)")
# In “widow of Tom (deceased)”, the word belongs to what it follows.
_ASIDE = re.compile(r"(?i)(\b(?:of|husband|wife|spouse)\b[\w ]{0,40} )\((?=deceased|dec'?d|died)")
_PAUSE = re.compile("([,/])")
_LIST = re.compile(r"(?<=[AKEeMPSTF])(?:/|,(?=(?:[KEeMPSTF],){0,8}[KEeMPSTF],?&))(?=[AKEeMPSTF])")
_LAST_COMMA = re.compile(r",(?=&[KEeMPSTF])")
# Bounded, since a clause costs the square of its length.
_CLAUSE = re.compile("[^,/]{1,200}")
_DENIED = re.compile(r"[_9]*[nZ]$")
_NEGATED = re.compile(r"[Nn]_*$")
_REFUSAL = re.compile(r"([Nn])[_V]*((?:[AKEeMPSTF](?!Q)[_&V]*)+|(?<=NV)$)")
_NARROWED = re.compile(r"[_9]*(?:L|t(?:_*L|9{1,2}(?![9_])))(?!.*&[KEeMP])|_*Y(?!W)")
_NARROWED_BEFORE = re.compile(r"L[9L]*$")
_ENDS = re.compile(r"[_9&]*(?:$|[WNnDOGBb]|[EMPST]Q)")
_SOMEBODY_ELSES = re.compile(r"Y[^W]*$")
_FAILED = re.compile(r"([EeMPSTHh]+)_*([bUXxR])|([bUXxR])([EeMPSTHh]+)")


def objections(cell: str, setting: Setting) -> Said:
    return _in_shapes(_clauses(cell), setting)


def listed_channels(cell: str) -> list[str] | None:
    """The channels of a cell that only lists some. In such a list, mail is post."""
    letters = "".join(_clauses(cell))
    if not re.fullmatch("K*[EeMPSTF][EeMPSTF&K]*", letters):
        return None
    return _channels(letters.replace("M", "P"))


def _clauses(cell: str) -> tuple[str, ...]:
    text = _LINK.sub(" ", cell) if any(mark in cell for mark in ("@", "://", "www.")) else cell
    clauses = []
    text = _ASIDE.sub(r"\1", text) if "(" in text else text
    for sentence in _BREAK.split(text):
        letters = "".join(p if p in ",/" else shape(p) for p in _PAUSE.split(sentence))
        clauses += _CLAUSE.findall(_LAST_COMMA.sub("", _LIST.sub("&", letters)))
    return tuple(clauses)


@lru_cache(maxsize=10_000)
def _in_shapes(clauses: tuple[str, ...], setting: Setting) -> Said:
    of_an_order = setting.text is RemarkColumn.ORDER_NOTE
    chatty = of_an_order and bool(re.search("[?L]", "".join(clauses)))
    said: set[tuple[str, Answer]] = set()
    for clause in clauses:
        if chatty and not re.search("[KeO]", clause):
            continue
        out = {*_refused(clause, setting), *_opted_out(clause, setting)}
        if of_an_order:
            out -= {PHONE, SMS}
        if _is_a_death(clause, setting) and not chatty:
            out.add(EVERY_CHANNEL)
        said |= {(channel, Answer.OUT) for channel in out}
        said |= {(channel, Answer.BOUNCED) for channel in _failed(clause, setting)}
    return frozenset(said)


def _channels(letters: str) -> list[str]:
    """A newsletter goes by e-mail unless something else is said."""
    named = [channel for letter in letters for channel in _NAMED.get(letter, ())]
    return named or ([EMAIL] if "e" in letters and "F" not in letters else [])


def _affirmed(letters: str, clause: str) -> Iterator[re.Match[str]]:
    """Leaves out “not deceased” and “unsubscribed: no”."""
    for found in re.finditer(f"[{letters}]", clause):
        denied = _DENIED.match(clause[found.end() :].lstrip("EeMPST"))
        if not denied and not _NEGATED.search(clause[: found.start()]):
            yield found


def _is_bare(clause: str) -> bool:
    return not re.search("[?LY]", clause)


def _refused(clause: str, setting: Setting) -> Iterator[str]:
    for found in _REFUSAL.finditer(clause):
        before, what, after = clause[: found.start()], found[2], clause[found.end() :]
        narrowed = not what.endswith("&") and _NARROWED.match(after)
        if narrowed or _DENIED.match(after) or _NARROWED_BEFORE.search(before):
            continue
        # “No e-mail address” and “no contact since May” report a lack.
        if found[1] == "n" and (setting.text is RemarkColumn.NAME or not _ENDS.match(after)):
            continue
        if setting.text is RemarkColumn.ORDER_NOTE and found[0] in ("nA", "NV"):
            continue
        what = re.sub("[PST]_F", "F", what)
        named = _channels(what)
        if re.search("A&|&_*A", what) or not (named or "F" in what):
            yield EVERY_CHANNEL
        else:
            yield from named


def _opted_out(clause: str, setting: Setting) -> Iterator[str]:
    bare = _is_bare(clause)
    if setting.text is RemarkColumn.NAME:
        letters = "O" if bare else ""
    else:
        letters = "Oomp" if bare or setting.text is RemarkColumn.STATUS else "O"
    for found in _affirmed(letters, clause) if letters else ():
        before, after = clause[: found.start()], clause[found.end() :]
        if re.match("_+[EMPST]?L", after) and not re.search("[9W]", after):
            continue
        beside = re.sub(".*[^EeMPSTFK_&]", "", before) + re.sub("[^EeMPSTFK_&].*", "", after)
        named = _channels(found[0].upper() if found[0] in "mp" else beside)
        if named or "F" not in beside:
            yield from named or setting.channels or [EVERY_CHANNEL]


def _is_a_death(clause: str, setting: Setting) -> bool:
    letters = "D" if setting.text is RemarkColumn.NAME else "DId" if _is_bare(clause) else "DI"
    return any(
        not _SOMEBODY_ELSES.search(clause[: found.start()])
        and not re.match("Y(?!W)", clause[found.end() :])
        and not (found[0] != "D" and re.search("[ETh]_*$", clause[: found.start()]))
        for found in _affirmed(letters, clause)
    )


def _failed(clause: str, setting: Setting) -> Iterator[str]:
    bare = _is_bare(clause)
    if setting.text is RemarkColumn.NAME and not bare:
        return
    for found in _affirmed("BGg", clause):
        if found[0] == "B":
            yield from setting.channels or [EMAIL]
        elif not re.match("t|_*L", clause[found.end() :]) and (
            found[0] == "G" or (bare and setting.text is not RemarkColumn.NAME)
        ):
            yield MAIL
    for failure in _affirmed("bsUXxR", clause):
        pairs = (p for p in _FAILED.finditer(clause) if p.start() <= failure.start() < p.end())
        if pair := next(pairs, None):
            if bare or (failure[0] != "x" and "L" not in clause):
                yield from _what_failed(failure[0], pair[1] or pair[4], setting)
        elif bare and setting.bounces:
            yield from _failed_alone(failure[0], clause, setting)


def _what_failed(failure: str, what: str, setting: Setting) -> list[str]:
    if failure == "R":
        # A call is returned too.
        return [MAIL] if re.search("[MP]", what) else []
    if re.search("[Ee]", what) or (failure == "b" and re.search("[MH]", what)):
        return [EMAIL]
    if what == "H":
        return list(setting.channels) or [MAIL]
    return [SMS] if "S" in what else [PHONE] if re.search("[Th]", what) else [MAIL]


def _failed_alone(failure: str, clause: str, setting: Setting) -> list[str]:
    if setting.channels:
        counts = setting.text is RemarkColumn.STATUS or failure in "bUX"
        return list(setting.channels) if counts else []
    counting = {RemarkColumn.STATUS: "bsUX", RemarkColumn.NOTE: "bU"}.get(setting.text, "")
    if failure not in counting or "F" in clause:
        return []
    return [setting.undeliverable if failure == "U" else EMAIL]

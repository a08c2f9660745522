"""What a cell says of consent, and which rows opt out.

Whatever is unclear falls on the side of no contact.
"""

import re
from collections import defaultdict
from functools import partial

import numpy as np

from planner.common.arrays import Flags
from planner.common.channel import EVERY_CHANNEL, Answer, Channel
from planner.importing.column import Column
from planner.importing.parsed import Kind
from planner.importing.permissions.headers import PermissionColumn, says_opt_out
from planner.importing.recognition.layout import key, names
from planner.importing.recognition.mapping import Mapped

_YES = frozenset(names("yes, y, true, t, 1, ja, j, wahr, oui, vrai, sí, sim, vero, waar, tak"))
_NO = frozenset(names("no, n, false, f, 0, nein, falsch, non, faux, não, falso, nee, onwaar, nej"))
_AGREED = frozenset(names("subscribed, opted in, opt in, granted, consented, accepted, agreed"))
_WITHDRAWN = frozenset(
    names("withdrawn, revoked, refused, declined, denied, stop, cleaned, bounced, complained")
)
_NEVER_AGREED = frozenset(names("never subscribed, not subscribed, non-subscribed"))
_TICKS = frozenset("✓✔☑✅")
_STATUS = names("status, customer status, contact status, member status, tags")
_NOTES = names("note, notes, comment, comments, remarks, memo")
_DO_NOT_CONTACT = re.compile(r"do not contact\s*([.,;!]|$)", re.IGNORECASE)
_CHANNELS = {key(word): channel.value for channel in Channel for word in (channel, channel.label)}
_REACHED_BY = {Channel.MAIL.value: "address", Channel.PHONE.value: "phone"}


def is_yes(cell: str) -> bool:
    return cell in _TICKS or cell == "1.0" or (key(cell) in _YES and cell[0] != "-")


def is_no(cell: str) -> bool:
    return key(cell) in _NO or cell in ("0.0", "☐")


def is_set(cell: str) -> bool:
    return cell not in ("", "-", "[]") and not is_no(cell)


def agrees(cell: str) -> bool:
    return is_yes(cell) or key(cell) in _AGREED


def declines(cell: str) -> bool:
    return is_no(cell) or key(cell) in _NEVER_AGREED


def withdraws(cell: str) -> bool:
    return says_opt_out(cell) or key(cell) in _WITHDRAWN


def opt_outs(mapped: Mapped) -> dict[str, Flags]:
    """For each channel, the rows that opt out of it."""
    table = mapped.table
    rows: dict[str, Flags] = defaultdict(lambda: np.zeros(len(table), bool))
    for permission in mapped.permissions:
        column = _realigned(mapped, permission)
        if not permission.opts_out:
            rows[permission.channel] |= _refusals(mapped, permission, column)
            rows[EVERY_CHANNEL] |= column.where(lambda cell: key(cell) == "donotcontact")
        else:
            blocked = column.map(partial(_blocked, own=permission.channel))
            for code, channels in enumerate(blocked.values):
                for channel in channels.split():
                    rows[channel] |= blocked.codes == code
    if mapped.layout.says and mapped.layout.says[1] is Answer.OUT:
        rows[mapped.layout.says[0]] |= True
    for name, column in table.columns.items() if mapped.layout.opt_outs_in_notes else ():
        if key(name) in _STATUS:
            rows[EVERY_CHANNEL] |= column.where(_mentions_opt_out)
        elif key(name) in _NOTES and mapped.layout.kind is Kind.CUSTOMERS:
            rows[EVERY_CHANNEL] |= column.where(_DO_NOT_CONTACT.search)
    return dict(rows)


def _mentions_opt_out(cell: str) -> bool:
    return any(map(says_opt_out, re.split("[,;|]", cell)))


def _blocked(cell: str, own: str) -> str:
    """The channels that a cell of an opt-out column blocks, separated by spaces."""
    if not is_set(cell) or key(cell) == "subscribed":
        return ""
    listed = [_CHANNELS.get(key(word), "") for word in re.split(r"[\s,;|/]+", cell)]
    return " ".join(listed) if own == EVERY_CHANNEL and all(listed) else own


def _refusals(mapped: Mapped, permission: PermissionColumn, column: Column) -> Flags:
    withdrawn = column.where(withdraws)
    if permission.channel == EVERY_CHANNEL:
        return withdrawn | column.where(is_no)
    needed = _REACHED_BY.get(permission.channel)
    if needed is None:
        return withdrawn
    # Post and calls need no consent, so only an opt-out can honour a no. In our own export a no
    # may just mean "no address", and `opted_out` says the rest.
    refused = column.where(is_no)
    if key(column.name).startswith("may"):
        explained = any(key(name) == "optedout" for name in mapped.table.header)
        refused &= mapped[needed].filled & (not explained)
    return withdrawn | refused


def _realigned(mapped: Mapped, permission: PermissionColumn) -> Column:
    """In a row with too many cells, the answer is in its own cell or one to the right."""
    table = mapped.table
    column = table.columns[permission.column]
    if not table.surplus:
        return column
    start, cells = table.header.index(column.name), column.at(slice(None))
    for row in np.flatnonzero(table.overlong):
        shift = len(table.surplus[int(table.lines[row])])
        near = table.cells(int(row))[start : start + shift + 1]
        plain = [c for c in near if withdraws(c) or (permission.opts_out and is_yes(c))]
        cells[row] = plain[0] if plain else near[-1]
    return Column.of(column.name, cells)

"""A list of people who must not be contacted, by whatever it tells them by."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Texts
from planner.common.channel import EVERY_CHANNEL, Answer
from planner.common.errors import FileError
from planner.common.figures import counted
from planner.common.matching import household_key
from planner.common.person import DETAIL_FIELDS
from planner.importing.column import Column
from planner.importing.identity import email_addresses, read_ids
from planner.importing.parsed import ReadOptions, RejectedRow
from planner.importing.people import address_parts
from planner.importing.permissions.answers import events_frame
from planner.importing.permissions.entries import Entry, entries, phone_number, postal_address
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.values.dates import answer_days

_FIELDS = ("ref", *DETAIL_FIELDS, "attributes")
_NOBODY = "the row has no e-mail address, phone number, customer id, or address with its town"
_ANOTHER_WAY = re.compile(r"mail|phone|mobile|cell|^tel")


@dataclass(frozen=True, eq=False)
class OptOutList:
    people: pd.DataFrame
    consents: pd.DataFrame
    rejected: tuple[RejectedRow, ...]
    notices: tuple[str, ...]


def read_opt_outs(mapped: Mapped, options: ReadOptions) -> OptOutList:
    """However many rows are rejected, the others count."""
    table = mapped.table
    days = answer_days(table, mapped["date"], options.dates).tolist()
    day_of: dict[tuple[str, ...], int] = {}
    rejected = []
    for row, found in enumerate(_entries_by_row(mapped)):
        if not found:
            rejected.append(RejectedRow(int(table.lines[row]), _NOBODY, table.cells(row)))
        for entry in found:
            person = tuple(entry.get(field, "") for field in _FIELDS)
            earlier = day_of.get(person, days[row])
            day_of[person] = max(earlier, days[row]) if earlier and days[row] else 0
    if not day_of:
        raise FileError(
            f"{table.name} names nobody. On line {rejected[0].line}, {_NOBODY}. "
            "Add one, or say which column has it with --map FIELD=COLUMN."
        )
    people = pd.DataFrame(list(day_of), columns=list(_FIELDS), dtype=str)
    channel = (
        options.channel.value if options.channel else (mapped.layout.says or (EVERY_CHANNEL,))[0]
    )
    everyone = np.arange(len(people)), np.array(list(day_of.values()), np.int64)
    consents = events_frame({(channel, Answer.OUT): everyone})
    return OptOutList(people, consents, tuple(rejected), _notices(people))


def _entries_by_row(mapped: Mapped) -> list[list[Entry]]:
    table = mapped.table
    nobody = mapped.layout.nobody
    columns = {
        "ref": read_ids(mapped, "customer_id").map(lambda ref: "" if ref in nobody else ref),
        "email": mapped["email"],
        "phone": mapped["phone"],
        **address_parts(mapped),
    }
    named = _rows(list(columns.values()), len(table))
    more = [column for name, column in table.columns.items() if _is_another_way(mapped, name)]
    further = _rows([mapped["email"], mapped["phone"], *more], len(table))
    # A lone column often holds a mix, whatever it is called.
    by_name = len(table.header) > 1 and any(column.filled.any() for column in columns.values())
    words_are_ids = "customer_id" in mapped or not any(
        re.search(r"[@\d]", "".join(column.values)) for column in table.columns.values()
    )
    by_row = []
    for row, overlong in enumerate(table.overlong.tolist()):
        found = []
        if overlong or not by_name:
            found = entries(table.cells(row), words_are_ids)
        ref = named[row][0]
        if not by_name and ref and (ref.isdigit() or (not found and re.search(r"\d", ref))):
            found = [{"ref": ref}, *(entry for entry in found if ref not in entry.values())]
        if by_name:
            entry = _by_columns(dict(zip(columns, named[row], strict=True)))
            if overlong:
                entry = {"ref": entry["ref"]} if entry.get("ref") else {}
            found += [entry] if entry else []
            found += [e for e in entries(further[row].tolist(), False) if _is_new(e, entry)]
        by_row.append(found)
    return by_row


def _rows(columns: list[Column], count: int) -> Texts:
    return np.stack([column.at(slice(None)) for column in columns], axis=1).reshape(count, -1)


def _is_another_way(mapped: Mapped, name: str) -> bool:
    """A second e-mail address or phone number. A system's own columns are all known."""
    unused = name not in mapped.fields.values() and not mapped.layout.says
    return unused and bool(_ANOTHER_WAY.search(key(name)))


def _is_new(entry: Entry, known: Entry) -> bool:
    return not any(entry.get(f) and entry[f] == known.get(f) for f in ("email", "phone"))


def _by_columns(cells: Entry) -> Entry:
    ref, street = cells.pop("ref"), cells["address"]
    emails = email_addresses(f"{cells.pop('email')} {ref} {street}")
    entry = {
        "ref": "" if "@" in ref else ref,
        "email": emails[0] if emails else "",
        "phone": phone_number(cells.pop("phone")),
    }
    if not cells["city"] and not cells["postcode"]:
        entry |= postal_address([p.strip() for p in f"{street},{cells['address2']}".split(",")])
    elif household_key(street, cells["address2"], cells["city"], cells["postcode"]):
        entry |= cells
    return entry if any(entry.values()) else {}


def _notices(people: pd.DataFrame) -> tuple[str, ...]:
    vague = int(((people["address"] != "") & (people["postcode"] == "")).sum())
    if not vague:
        return ()
    return (
        f"{counted(vague, 'opt-out')} had an address with no postcode, which will not match a "
        "customer's address that has one. Add the postcodes and import the list again.",
    )

"""Whether a file was read rightly, refused with its cause, or misread."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from planner.common.errors import FileError
from planner.common.units import day_date
from planner.domain.matching.keys import household_key, phone_key
from planner.importing.parsed import FileKind
from planner.importing.read import read_files
from tests.importing.unseen_files import Written

RIGHT, REFUSED, WRONG = OUTCOMES = ("right", "refused", "wrong")
# Each detail's possible columns, with the facts about a person that each of them holds.
DETAILS = {
    "e-mail": {"email": ["email"]},
    "phone": {"phone": ["phone"]},
    "name": {"name": ["first", "last"], "first": ["first"], "last": ["last"]},
    "address": {
        "address": ["street", "city", "postcode"],
        "street": ["street"],
        "city": ["city"],
        "postcode": ["postcode"],
    },
}


@dataclass(frozen=True)
class Verdict:
    outcome: str
    kind: str = ""
    evidence: str = ""


def examine(written: Written, path: Path) -> Verdict:
    path.write_bytes(written.text.encode())
    try:
        (parsed,) = read_files(path)
    except FileError as error:
        said = str(error)
        if re.search(r"--[a-z]", said) or any(_names(said, c) for c in written.header.values()):
            return Verdict(REFUSED, error.title, said)
        return Verdict(WRONG, "a refusal with no cause", said)
    fault = _wrong_totals(written, parsed) or _wrong_details(written, parsed)
    if fault:
        kind, evidence = fault
        return Verdict(WRONG, kind, f"{evidence}. Notices: {' '.join(parsed.notices) or 'none'}")
    return Verdict(RIGHT)


def _names(text, column):
    return re.search(rf"(?<!\w){re.escape(column)}(?!\w)", text) is not None


def _wrong_totals(written, parsed):
    shop, word = written.shop, written.strange_cancellation
    kind = FileKind.ORDERS if shop.orders else FileKind.CUSTOMERS
    if parsed.kind is not kind:
        return "kind of file", f"{parsed.kind}, not {kind}"
    if len(parsed.people) != len(shop.people):
        return "customers", f"{len(parsed.people)}, not {len(shop.people)}"
    if not shop.orders:
        return None
    fault = _wrong_sales(shop, parsed, left_out={"cancelled", "refunded"})
    # A status that nobody could know may count as a sale, provided that it is named.
    if fault and word and _names(" ".join(parsed.notices).lower(), word.lower()):
        return _wrong_sales(shop, parsed, left_out={"refunded"})
    return fault


def _wrong_sales(shop, parsed, left_out):
    sold = [order for order in shop.orders if order.fate not in left_out]
    found = parsed.orders[~parsed.orders.cancelled]
    found = found[(found.refunded == 0) | (found.refunded < found.amount)]
    if len(found) != len(sold):
        return "orders", f"{len(found)}, not {len(sold)}"
    net = (found.amount - found.refunded).sum() - parsed.refunds.amount.sum()
    true_net = sum(order.kept for order in sold) + sum(back.net for back in shop.returns)
    if abs(net - true_net) > _rounding(shop):
        return "net sales", f"{net / 100:.2f}, not {true_net / 100:.2f}"
    days, true_days = [day_date(int(day)) for day in found.day], [order.day for order in sold]
    span, true_span = (f"{min(each)} to {max(each)}" for each in (days, true_days))
    return ("first and last day", f"{span}, not {true_span}") if span != true_span else None


def _rounding(shop):
    """A cent for each refund that has to be taken in proportion."""
    return len(shop.returns) + sum(order.fate == "part refunded" for order in shop.orders)


def _wrong_details(written, parsed):
    people, notices = written.shop.people, " ".join(parsed.notices)
    rows = list(parsed.people.itertuples())
    found = [_read_details(row) for row in rows]
    true = [_true_details(person) for person in people]
    compared = []
    for detail, columns in DETAILS.items():
        if Counter(one[detail] for one in found) == Counter(one[detail] for one in true):
            compared.append(detail)
            continue
        read = set().union(*(one[detail] for one in found))
        if strays := read - set().union(*(one[detail] for one in true)):
            return f"{detail} misread", f"nobody has {sorted(strays)[:3]}"
        unread = [
            written.header[role]
            for role, facts in columns.items()
            if role in written.header and not read & _told(people, facts)
        ]
        if not unread:
            return f"{detail} partly lost", "some people lack theirs"
        if not read:
            # With no street, the rest of an address is useless whether it was read or not.
            unread = [c for c in unread if c not in parsed.mapping.values()] or unread
        if unnamed := [column for column in unread if not _names(notices, column)]:
            return f"{detail} unread, with no notice", ", ".join(unnamed)
    pairs = [Counter(tuple(one[d] for d in compared) for one in side) for side in (found, true)]
    if pairs[0] != pairs[1]:
        return "details on the wrong person", str(next(iter(pairs[0] - pairs[1])))
    return None


def _read_details(row):
    address = (row.address, row.address2, row.city, row.postcode)
    return {
        "e-mail": _keys("email", row.email),
        "phone": _keys("phone", row.phone),
        "name": _keys("first", f"{row.first_name} {row.last_name}"),
        "address": _keys("street", " ".join(address) if household_key(*address) else ""),
    }


def _true_details(person):
    return {
        detail: _told([person], [fact for facts in columns.values() for fact in facts])
        for detail, columns in DETAILS.items()
    }


def _told(people, facts):
    return frozenset().union(*(_keys(f, getattr(person, f)) for person in people for f in facts))


def _keys(fact, text):
    """What must survive of a cell, however it is split into fields or spelt."""
    if fact in ("email", "phone"):
        return frozenset({phone_key(text) if fact == "phone" else text} - {""})
    return frozenset(re.findall(r"\w+", text.casefold()))

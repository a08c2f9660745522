"""The rules of docs/reference/consent.md, worked out from the history of what was said.

Where the rules leave room, a question is asked twice: with `surely` it holds on every reading of
them, and without on at least one. So whatever blocks surely must do so unless it is possibly
lifted, and whatever possibly blocks may do so unless it is surely lifted.
"""

from dataclasses import dataclass
from datetime import date
from itertools import product
from typing import NamedTuple

from tests.customers.consent.cast import (
    ALL,
    BOUNCED,
    BY_HAND,
    CHANNELS,
    NEVER,
    NO,
    OUT,
    YES,
    Details,
    Post,
    Row,
    alike,
)

BLOCKED, ALLOWED, EITHER = "must be blocked", "must be allowed", "either"


class Customer(NamedTuple):
    records: frozenset[str]
    details: Details


class Merge(NamedTuple):
    one: frozenset[str]
    other: frozenset[str]

    def within(self, records):
        return bool(self.one & records and self.other & records)


@dataclass(eq=False)
class Said:
    row: Row
    system: str
    go: int
    """The step at which it was recorded. Files that came together share one."""
    today: date
    records: frozenset[str]
    """Whom it was said of."""
    circle: frozenset[str]
    """All who were one customer with them."""
    latest_order: dict[bool, date]
    merges: tuple[Merge, ...] = ()
    doubtful: bool = False

    def __post_init__(self):
        self.day = self.row.day or self.row.order_day
        self.to = self.row.channel != ALL and self.row.details.at(self.row.channel)


@dataclass(eq=False)
class Block:
    said: Said
    channel: str
    go: int
    records: frozenset[str]
    entries: set
    """From a bare list: whoever has had one of these details is the person too."""
    destinations: set


class Model:
    def __init__(self):
        self.go, self.book = 0, []
        self.standing = set()
        """The steps that have been neither undone nor left behind by a restore."""
        self.merges, self._brought = set(), {}
        self._had, self._orders, self._yeses, self._noes = [], [], [], []
        self._blocks, self._pairs = {True: [], False: []}, set()

    def see(self, book):
        """Who is one customer after a step, and their present details."""
        self.book = book
        for yes in self._yeses:
            if yes.go in self.standing and not any(yes.circle <= c.records for c in book):
                yes.doubtful = True
        self._find_withdrawals(heard=False)

    def hear(self, rows, today, *, of=None):
        """One step's (system, row, seen before), after `see`. An act of the user's is said
        `of` all of a customer's records."""
        self.go += 1
        self.standing.add(self.go)
        self._orders += [(self.go, row.order_day) for _, row, _ in rows if row.order_day]
        latest = {
            surely: max((d for go, d in self._orders if self._counts(go, surely)), default=date.min)
            for surely in (True, False)
        }
        for system, row, again in rows:
            records = of or frozenset(filter(None, [row.record]))
            circle = records.union(*(c.records for c in self.book if c.records & records))
            said = Said(row, system, self.go, today, records, circle, latest)
            said.merges = tuple(merge for merge in self.merges if of and merge.within(of))
            if system:
                # The user's answer does not keep details that an undo takes away.
                keeps = system != BY_HAND or not row.answer
                self._had.append((self.go, records, row.details, keeps))
            if system and not of:
                self._brought.setdefault(self.go, set()).update(records)
            self._note(said, again)
        self._find_withdrawals(heard=True)
        for surely, blocks in self._blocks.items():
            new = [block for block in blocks if block.go == self.go]
            self._settle(new, surely, self._records() if surely else self.book)

    def _records(self):
        """A later import can show that a family's e-mail address joined two different people."""
        return [Customer(frozenset([r]), Details()) for c in self.book for r in c.records]

    def _merged(self, customer):
        return any(merge.within(customer.records) for merge in self.merges)

    def _unmerged(self):
        """What a file says of one record need not outlast the merge for the others."""
        merged = [c for c in self.book if self._merged(c)]
        parts = [Customer(frozenset([record]), Details()) for c in merged for record in c.records]
        return [*parts, *(c for c in self.book if c not in merged)]

    def _note(self, said, again):
        answer, unknown = said.row.answer, not any(said.records & c.records for c in self.book)
        if answer == YES:
            said.doubtful = unknown or (said.system != BY_HAND and not said.to)
            self._yeses.append(said)
        elif answer in (NO, NEVER):
            said.doubtful = unknown or again or self._retold(said, self._noes)
            self._noes.append(said)
        elif answer:
            retold = self._retold(said, [block.said for block in self._blocks[False]])
            for surely in (False,) if again or retold else (True, False):
                self._block(said, surely)

    def _retold(self, said, earlier):
        return bool(said.day) and any(
            other.day == said.day and other.go < said.go and self._related(said, other, False)
            for other in earlier
        )

    def _block(self, said, surely):
        row, details = said.row, said.row.details
        entries, destinations = set(), details.destinations()
        if row.answer == BOUNCED:
            destinations = {said.to}
        elif not said.system:
            door = details.home and Post("", details.home)
            entries = _spread(destinations | {door} - {None}, surely)
        if not surely and row.answer != BOUNCED:
            # An erased record's details may come back with a restore.
            destinations = destinations | self._has_had(Customer(said.records, Details()), False)
        for channel in CHANNELS if row.channel == ALL else [row.channel]:
            block = Block(said, channel, self.go, said.records, entries, destinations)
            self._blocks[surely].append(block)

    def _find_withdrawals(self, *, heard):
        for surely, no, yes in product((True, False), self._noes, self._yeses):
            if no.row.channel != yes.row.channel or {(no, True), (no, yes)} & self._pairs:
                continue
            fresh = heard and self.go in (no.go, yes.go) and no.go in self.standing
            if surely and (no.doubtful or yes.doubtful or not fresh):
                continue
            if (
                self._related(no, yes, surely)
                and not _came_first(no, yes, not surely)
                and not self._leaves_alone(no, yes, not surely)
            ):
                self._pairs.add((no, surely or yes))
                for bound in {surely, False}:
                    self._block(no, bound)

    def _related(self, one, other, surely):
        if surely:
            return bool(one.circle & other.records) or bool(one.to and one.to == other.to)
        channel = one.row.channel
        ours, theirs = (
            {*said.circle, *self._ever(said, channel)}.union(
                *(c.records for c in self.book if c.records & said.circle)
            )
            for said in (one, other)
        )
        return bool(ours & theirs)

    def _ever(self, said, channel):
        """The destinations that an answer may have been about."""
        if said.to:
            return {said.to}
        had = [details for _, records, details, _ in self._had if records & said.circle]
        return {details.at(channel) for details in (said.row.details, *had)} - {"", None}

    def _leaves_alone(self, no, yes, surely):
        if no.system == yes.system:
            return False
        return no.row.answer == NEVER or any(
            (old.system, old.row.channel) == (no.system, no.row.channel)
            and old is not no
            and (
                (old.records, old.to, old.row.answer) == (no.records, no.to, NO)
                and (old.go < no.go and old.go in self.standing and not (no.day or old.doubtful))
                if surely
                else old.go <= no.go and self._related(no, old, False)
            )
            for old in self._noes
        )

    def before_loss(self, *, erasing=False):
        """An undo, a restore or an erasure is about to take away what ties people to blocks."""
        self._settle(self._blocks[False], False, self.book)
        if erasing:
            self._settle(self._blocks[True], True, self._unmerged())

    def _settle(self, blocks, surely, book):
        for block in blocks:
            people, block.destinations, _ = self._reach(block, surely, book)
            block.records = block.records.union(*(person.records for person in people))

    def _counts(self, go, surely):
        return not surely or go in self.standing

    def _has_had(self, customer, surely, until=None):
        had = [
            details
            for go, records, details, keeps in self._had
            if (keeps and records <= customer.records if surely else records & customer.records)
            and self._counts(go, surely)
            and (until is None or go <= until)
        ]
        had += [customer.details] if until is None else []
        found = set().union(*(details.destinations() for details in had))
        if surely:
            return {each for each in found if not isinstance(each, Post) or each.name}
        return found | {Post(a.name, b.home) for a in had if a.name for b in had if b.home}

    def _reach(self, block, surely, book):
        """The person, every destination that they have had, and those who share one that counts."""
        destinations, people, others = set(block.destinations), [], []
        if block.said.row.answer == BOUNCED:
            return people, destinations, others
        by_post = block.channel == "mail" or block.said.row.channel == ALL
        lifts = [yes for yes in self._yeses if self._lifts(yes, block, not surely)]
        named, waiting = set(block.entries), {c: self._has_had(c, surely) for c in book}

        def telling():
            kept = (d for d in destinations if (by_post if isinstance(d, Post) else "@" in d))
            return _spread(kept, surely)

        while True:
            named |= set() if surely else telling()
            found = [c for c, had in waiting.items() if named & had or block.records & c.records]
            for customer in found:
                theirs = [yes for yes in lifts if self._covers(yes, customer, not surely)]
                had = waiting.pop(customer)
                if theirs and surely:
                    # What comes with the yes, or is linked to them after it, is no earlier address.
                    first = min(theirs, key=lambda yes: yes.go)
                    then = customer._replace(records=customer.records & first.circle)
                    had = self._has_had(then, surely, first.go - 1)
                elif theirs:
                    until = max(min(yes.go for yes in theirs), block.go)
                    had = self._has_had(customer, surely, until)
                destinations |= had
            people += found
            if surely or not found:
                break
        if surely and not any(
            self._ever(yes, block.channel) & _spread(destinations, False)
            or any(yes.circle & person.records for person in people)
            for yes in lifts
        ):
            others = [customer for customer, had in waiting.items() if telling() & had]
        return people, destinations, others

    def _reach_today(self, block, surely):
        """A merge blocks the whole customer, but need not pass the block on to third parties."""
        people, destinations, others = self._reach(block, surely, self.book)
        if surely and self.merges:
            _, own, parts = self._reach(block, surely, self._unmerged())
            others = [c for c in others if any(part.records <= c.records for part in parts)]
            destinations &= own
        return block, people, destinations, others

    def _stands(self, yes, surely):
        if surely:
            return yes.go in self.standing and not yes.doubtful
        return yes.go in self.standing or yes.system == BY_HAND

    def _lifts(self, yes, block, surely):
        said = block.said
        if yes.row.channel != block.channel or not self._stands(yes, surely):
            return False
        if yes.system == BY_HAND:
            return yes.go >= (block.go if surely else said.go)
        day = yes.row.day if said.row.answer in (OUT, BOUNCED) else yes.day
        return bool(day) and day > (said.day or said.today)

    def _covers(self, yes, customer, surely):
        """Whether it was given by this person."""
        if surely:
            added = customer.records - yes.circle
            known = any(go <= yes.go and records & added for go, records, *_ in self._had)
            return yes.records <= customer.records and not (
                known or (added and self._merged(customer))
            )
        together = all(any(m.within(c.records) for c in self.book) for m in yes.merges)
        return together and bool(yes.circle & customer.records)

    def _is_for(self, yes, destination, surely):
        if surely:
            return yes.to == destination
        return destination in _spread(self._ever(yes, yes.row.channel), False)

    def judge(self, channel, addressed):
        """For each customer and the details that are written for them, a bound and its reason."""
        reaches = {
            surely: [self._reach_today(b, surely) for b in blocks if b.channel == channel]
            for surely, blocks in self._blocks.items()
        }
        for customer, details in addressed:
            to, today = details.at(channel), customer.details.at(channel)
            if why := self._obstacle(customer, channel, to, reaches, True):
                yield BLOCKED, why
            elif any(self._obstacle(customer, channel, d, reaches, False) for d in {to, today}):
                yield EITHER, ""
            else:
                reached = any(customer in people for _, people, _, _ in reaches[True])
                yield ALLOWED, "lifted" if reached else "never blocked"

    def on_file(self, customer):
        """Otherwise only an edit has kept them through an undo, and no plan weighs them."""
        return any(customer.records & self._brought.get(go, set()) for go in self.standing)

    def blocked(self):
        """Customers, each with a channel on which a block is in their way."""
        everyone = [(customer, customer.details) for customer in self.book]
        return [
            (customer, channel)
            for channel in CHANNELS
            for customer, (_, why) in zip(self.book, self.judge(channel, everyone), strict=True)
            if ":" in why
        ]

    def _obstacle(self, customer, channel, to, reaches, surely):
        if not to:
            return "no details"
        for block, people, destinations, others in reaches[surely]:
            kind = {OUT: "opt-out", BOUNCED: "bounce"}.get(block.said.row.answer, "withdrawal")
            lifts = [yes for yes in self._yeses if self._lifts(yes, block, not surely)]
            lifted = any(self._covers(yes, customer, not surely) for yes in lifts)
            if customer in people and not lifted:
                return f"{kind}: the person"
            # Whether one person's opt-in frees a destination for the others who share it is open.
            if to in _spread(destinations, surely) and not any(
                self._is_for(yes, to, not surely) and (surely or self._covers(yes, customer, True))
                for yes in lifts
            ):
                return f"{kind}: the destination"
            if customer in others and not lifted:
                return f"{kind}: another record"
        if channel in ("email", "sms") and not any(
            yes.row.channel == channel
            and self._stands(yes, not surely)
            and self._is_for(yes, to, not surely)
            and (surely or yes.records <= customer.records)
            for yes in self._yeses
        ):
            return "no consent"
        return ""


def _spread(things, surely):
    return set().union(*(alike(thing, surely=surely) for thing in things))


def _came_first(no, yes, surely):
    """The table under “Yes, then no”."""
    if no.day and (yes.day or yes.system == BY_HAND):
        return no.day < (yes.day or yes.today)
    if no.row.order_day:
        return no.day <= yes.latest_order[surely]
    if not no.day and yes.row.order_day:
        return no.today < yes.day
    return no.go < yes.go

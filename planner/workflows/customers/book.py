"""Keeping the customer book by hand. `who` is a customer's key, id or e-mail address."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from planner.common import entry
from planner.common.entry import require
from planner.domain.channel import EVERY_CHANNEL, Channel
from planner.domain.customer import CustomerCard
from planner.domain.person import NAME_FIELDS
from planner.store.consent import log
from planner.store.customers import customers, editing, merges
from planner.store.db.workspace import Workspace

Who = int | str

_MOST_PAIRS = 500


@dataclass(frozen=True)
class Duplicates:
    one: CustomerCard
    other: CustomerCard
    shared: str
    """What they have in common, besides their name."""


def add_customer(workspace: Workspace, details: Mapping[str, str]) -> int:
    """Returns their key."""
    details = _tidied(details)
    named = any(details.get(field) for field in (*NAME_FIELDS, "email"))
    require(named, "A customer needs a name, a company or an e-mail address.")
    with workspace.writing() as db:
        return editing.add(db, details).id


def edit_customer(workspace: Workspace, who: Who, details: Mapping[str, str]) -> int:
    with workspace.writing() as db:
        return editing.edit(db, customers.get(db, who), _tidied(details)).id


def set_tags(workspace: Workspace, who: Who, tags: Iterable[str]) -> None:
    with workspace.writing() as db:
        editing.set_tags(db, customers.get(db, who), _tags(tags))


def change_tags(
    workspace: Workspace, who: Who, *, add: Iterable[str] = (), remove: Iterable[str] = ()
) -> None:
    """Their other tags stay."""
    with workspace.writing() as db:
        customer = customers.get(db, who)
        before = set(editing.tags(db, customer.id))
        editing.set_tags(db, customer, (before | _tags(add)) - _tags(remove))


def annotate(workspace: Workspace, who: Who, note: str, *, afresh: bool = False) -> None:
    """Add a note; with `afresh`, in place of the earlier ones."""
    with workspace.writing() as db:
        customer = customers.get(db, who)
        if afresh:
            editing.clear_notes(db, customer)
        if text := entry.detail(note):
            editing.add_note(db, customer, text)


def opt_out(workspace: Workspace, who: Who, channel: Channel | None) -> None:
    """None is every channel."""
    with workspace.writing() as db:
        on = channel.value if channel else EVERY_CHANNEL
        log.opt_out(db, customers.get(db, who), on)


def opt_in(workspace: Workspace, who: Who, channel: Channel) -> None:
    """The user's word that they agreed, which also lifts an opt-out from that channel."""
    with workspace.writing() as db:
        customer = customers.get(db, who)
        if channel.needs_consent:
            detail = customer.email if channel is Channel.EMAIL else customer.phone_key
            require(bool(detail), "Consent is for one address or number. Add theirs first.")
        log.opt_in(db, customer, channel)


def likely_duplicates(workspace: Workspace) -> tuple[list[Duplicates], int]:
    """The first of them, and how many there are."""
    with workspace.reading() as db:
        pairs = merges.likely_duplicates(db)
        keys = [key for one, other, _ in pairs[:_MOST_PAIRS] for key in (one, other)]
        cards = {card.key: card for card in customers.cards(db, keys)}
    shown = [Duplicates(cards[one], cards[other], why) for one, other, why in pairs[:_MOST_PAIRS]]
    return shown, len(pairs)


def merge(workspace: Workspace, one: Who, other: Who, *, same: bool = True) -> None:
    """Join two customers; or, with `same` off, stop offering them as duplicates."""
    with workspace.writing() as db:
        keys = [customers.get(db, who).id for who in (one, other)]
        require(keys[0] != keys[1], "They are one customer already.")
        merges.decide(db, *keys, same=same)


def unmerge(workspace: Workspace, who: Who) -> None:
    with workspace.writing() as db:
        customer = customers.get(db, who)
        require(merges.count(db, customer.id) > 0, f"You have not merged {customer.label}.")
        merges.part(db, customer.id)


def _tags(typed: Iterable[str]) -> set[str]:
    return set(entry.tags(",".join(typed)))


def _tidied(details: Mapping[str, str]) -> dict[str, str]:
    return {
        field: entry.email(text) if field == "email" else entry.detail(text)
        for field, text in details.items()
    }

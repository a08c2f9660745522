"""A person's right to see what is held on them, and to be forgotten."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from planner.common.errors import InputError, WorkspaceError
from planner.common.phrases import listed
from planner.common.progress import Progress, silent
from planner.exporting.files import Target
from planner.store.consent import history
from planner.store.consent.blocks import Blocks
from planner.store.customers import customers, erasure, subject_access
from planner.store.customers.erased import ErasedPeople
from planner.store.db.workspace import Transaction, Workspace


@dataclass(frozen=True)
class Erasure:
    """Whom erasing a person would erase."""

    name: str
    customers: tuple[int, ...]
    """Empty for someone who is no customer."""
    twins: tuple[str, ...] = ()
    """The ids of their other records, which go with them."""
    alike: tuple[str, ...] = ()
    """The ids of records that may be theirs too, which stay."""

    @property
    def whom(self) -> str:
        if not self.twins:
            return self.name
        records = "record" if len(self.twins) == 1 else "records"
        return f"{self.name}, with their other {records} {listed(self.twins, 5)}"


def export_person(workspace: Workspace, who: int | str, target: Target) -> None:
    target.check((".json",))
    with workspace.reading() as db:
        held: dict[str, object]
        if (key := _customer(db, who)) is None:
            known = erasure.strangers(db, str(who).strip())
            held = {
                "known_as": who,
                **subject_access.written_by(db, [], known["ref"], known["email"]),
            }
        else:
            (card,) = customers.cards(db, [key])
            held = {
                "customer_id": card.label,
                **card.details,
                "attributes": card.attributes,
                "consent": list(map(asdict, history.of_customer(db, key, Blocks(db, [key])))),
                **subject_access.everything(db, key),
            }
    with target.writing() as path:
        path.write_text(json.dumps(held, indent=2, ensure_ascii=False, default=str), "utf-8")


def erasure_of(workspace: Workspace, who: int | str) -> Erasure:
    with workspace.reading() as db:
        return _erasure(db, who)


def erase_person(workspace: Workspace, who: int | str, progress: Progress = silent) -> list[str]:
    """Returns notices for the user."""
    progress("Erasing", 0)
    with workspace.writing() as db:
        found = _erasure(db, who)
        others = None if found.customers else erasure.strangers(db, str(who).strip())
        erasure.erase(db, found.customers, others)
        # Backups go first: if this is cut short, the person is still there to be erased again.
        backups = workspace.automatic_backups()
        erased, living = ErasedPeople.of(db), erasure.living(db) if backups else set()
        notices = [notice for path in backups for notice in _erase_in(path, erased, living)]
    if found.alike:
        notices.append(
            f"A similar name and the same details remain under {listed(found.alike, 5)}. "
            "If that is the same person, erase them there too."
        )
    return notices


def _erasure(db: Transaction, who: int | str) -> Erasure:
    if (key := _customer(db, who)) is None:
        return Erasure(f"{who}, who is no customer", ())
    same, alike = erasure.namesakes(db, key)
    card, *twins = customers.cards(db, [key, *same])
    labels = (tuple(c.label for c in cards) for cards in (twins, customers.cards(db, alike)))
    return Erasure(card.name or card.label, (key, *same), *labels)


def _customer(db: Transaction, who: int | str) -> int | None:
    """None for someone of whom only feedback, training rows or an opt-out is held."""
    if isinstance(who, int) or customers.named(db, who):
        return customers.get(db, who).id
    if erasure.strangers(db, who.strip()).empty:
        raise InputError(f"No customer or reviewer has the id or e-mail address “{who}”.")
    return None


def _erase_in(backup: Path, erased: ErasedPeople, living: set[tuple[str, str]]) -> list[str]:
    try:
        with Workspace(backup, back_up=False).writing() as db:
            erasure.erase_again(db, erased, living)
    except WorkspaceError as error:
        return [f"They may still be in {backup}, so delete that file. {error}"]
    return []

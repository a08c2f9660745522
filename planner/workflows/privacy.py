"""A person's right to see what is held on them, and to be forgotten."""

import json
from dataclasses import asdict
from pathlib import Path

from planner.common.errors import WorkspaceError
from planner.common.progress import Progress, silent
from planner.exporting.files import Target
from planner.store import customers, dossier, erasure
from planner.store.erased import Erased
from planner.store.workspace import Workspace


def export_person(workspace: Workspace, who: int | str, target: Target) -> None:
    target.check((".json",))
    with workspace.reading() as db:
        (card,) = customers.cards(db, [customers.get(db, who).id])
        held = {
            "customer_id": card.label,
            **card.details,
            "attributes": card.attributes,
            "consent": [asdict(event) for event in dossier.consent_events(db, card.key)],
            **dossier.everything(db, card.key),
        }
    with target.writing() as path:
        path.write_text(json.dumps(held, indent=2, ensure_ascii=False, default=str), "utf-8")


def erase_person(workspace: Workspace, who: int | str, progress: Progress = silent) -> list[str]:
    """Returns notices for the user."""
    progress("Erasing", 0)
    with workspace.writing() as db:
        erasure.erase(db, [customers.get(db, who).id])
        # Backups go first: if this is cut short, the person is still there to be erased again.
        backups = workspace.automatic_backups()
        erased, living = Erased.of(db), erasure.living(db) if backups else set()
        return [notice for path in backups for notice in _erase_in(path, erased, living)]


def _erase_in(backup: Path, erased: Erased, living: set[tuple[str, str]]) -> list[str]:
    try:
        with Workspace(backup, back_up=False).writing() as db:
            erasure.erase_again(db, erased, living)
    except WorkspaceError as error:
        return [f"They may still be in {backup}, so delete that file. {error}"]
    return []

"""What a restored workspace must not forget: today's opt-outs and erasures."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import pandas as pd
from sqlmodel import Session

from planner.common.errors import WorkspaceError
from planner.store import consent_log, erasure, frames, shop
from planner.store.database import Database
from planner.store.erased import Erased
from planner.store.imports import next_batch
from planner.store.soundness import tables_are_sound
from planner.store.sql import driver, run
from planner.store.tables.shop import Import
from planner.store.troubles import as_damage

Part = TypeVar("Part")


@dataclass(frozen=True)
class Promises:
    said: pd.DataFrame
    """Every opt-out, and all that the user recorded, in order."""
    erased: Erased
    living: set[tuple[str, str]]
    revision: int
    """It must not come round again, or figures of the replaced workspace would pass as current."""


def promises(db: Session) -> Promises:
    """Writes to the log, so `db` should be a rehearsal."""
    consent_log.pin_opt_outs(db, None)
    return Promises(_said(db), Erased.of(db), erasure.living(db), shop.profile(db).revision)


def salvaged(path: Path) -> tuple[Promises, bool]:
    """What can be read of a damaged workspace's, and whether that is all of them."""
    file = Database(path, "writable_schema = ON")  # Reads even a file that is cut short.

    def read(part: Callable[[Session], Part], *tables: str) -> Part | None:
        with suppress(WorkspaceError), file.transaction(write=True) as db, as_damage(path):
            if tables_are_sound(driver(db), *tables):
                return part(db)
        return None

    if whole := read(promises, "consent", "erased", "identity", "profile", "customer", "imports"):
        return whole, True
    said = read(_said)
    return Promises(
        said=pd.DataFrame() if said is None else said,
        erased=read(Erased.of) or Erased({}),
        living=read(erasure.living) or set(),
        revision=0,
    ), False


def keep(db: Session, kept: Promises) -> None:
    """All of them are logged again, since only their order says which of two came last."""
    if len(kept.said):
        carrier = Import(
            batch=next_batch(db),
            file_name="carried over a restore",
            kind="opt-outs",
            source="restore",
            reach=0,
            rows_read=0,
            undone=True,
        )
        db.add(carrier)
        frames.stage(db, "carried", kept.said)
        run(
            db,
            """INSERT INTO consent
                   (subject_kind, subject, channel, answer, day, recorded_day, import_id)
               SELECT subject_kind, subject, channel, answer, nullif(day, 0), recorded_day,
                      CASE WHEN NOT by_user THEN :carrier END
               FROM carried ORDER BY position""",
            carrier=carrier.id,
        )
    erasure.erase_again(db, kept.erased, kept.living)
    shop.profile(db).revision = max(shop.profile(db).revision, kept.revision)
    shop.data_changed(db)


def _said(db: Session) -> pd.DataFrame:
    return frames.read(
        db,
        """SELECT subject_kind, subject, channel, answer, coalesce(day, 0) AS day, recorded_day,
                  import_id IS NULL AS by_user
           FROM consent WHERE answer = 'out' OR import_id IS NULL ORDER BY id""",
    )

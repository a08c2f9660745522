"""What a restored workspace must not forget: today's opt-outs and erasures."""

from dataclasses import dataclass

import pandas as pd
from sqlmodel import Session

from planner.store import consent_log, erasure, frames, shop
from planner.store.erased import Erased
from planner.store.imports import next_batch
from planner.store.sql import run
from planner.store.tables.shop import Import


@dataclass(frozen=True)
class Promises:
    said: pd.DataFrame
    """Every opt-out, and all that the user recorded, in order."""
    erased: Erased
    living: set[tuple[str, str]]


def promises(db: Session) -> Promises:
    """Writes to the log, so `db` should be a rehearsal."""
    consent_log.pin_opt_outs(db, None)
    said = frames.read(
        db,
        """SELECT subject_kind, subject, channel, answer, coalesce(day, 0) AS day, recorded_day,
                  import_id IS NULL AS by_user
           FROM consent WHERE answer = 'out' OR import_id IS NULL ORDER BY id""",
    )
    return Promises(said, Erased.of(db), erasure.living(db))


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
    shop.outdate_drafts(db)

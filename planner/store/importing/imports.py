"""The history of imports, and the column mappings that the user has corrected."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date

from sqlmodel import Session, col, select

from planner.common.entry import require
from planner.store.db.sql import run, scalar
from planner.store.tables.shop import ColumnMapping, Import


@dataclass(frozen=True)
class ImportRecord:
    file: str
    kind: str
    day: date
    added: int
    updated: int
    rejected: int
    undone: bool

    @classmethod
    def of(cls, row: Import) -> "ImportRecord":
        day = row.imported_at.replace(tzinfo=UTC).astimezone().date()
        return cls(row.file_name, row.kind, day, row.added, row.updated, row.rejected, row.undone)


def next_batch(db: Session) -> int:
    return int(scalar(db, "SELECT coalesce(max(batch), 0) + 1 FROM imports"))


def history(db: Session) -> list[Import]:
    """Latest first."""
    return list(db.exec(select(Import).order_by(col(Import.id).desc())))


def undoable(db: Session) -> list[Import]:
    """The files that were imported last, provided that nothing rests on them."""
    standing = [row for row in history(db) if not row.undone]
    require(bool(standing), "There is no import to undo.")
    batch = [row for row in standing if row.batch == standing[0].batch]
    merged = "SELECT EXISTS (SELECT 1 FROM merge WHERE same AND after_import >= :first)"
    rests = batch[0].kept_for or "a merge of customers" * scalar(db, merged, first=batch[-1].id)
    require(
        not rests,
        f"The import of {batch[0].file_name} cannot be undone, since {rests} rests on it. "
        "Import a corrected file, or restore a backup.",
    )
    return batch


def keep_imports(db: Session, reason: str) -> None:
    """Something now rests on every import so far."""
    run(db, "UPDATE imports SET kept_for = :reason WHERE kept_for = ''", reason=reason)


def mappings(db: Session) -> list[tuple[tuple[str, ...], str, dict[str, str]]]:
    """Each is the columns, the kind of file, and the columns by field."""
    rows = db.exec(select(ColumnMapping))
    return [(tuple(json.loads(row.columns)), row.kind, json.loads(row.mapping)) for row in rows]


def remember(db: Session, columns: Sequence[str], kind: str, mapping: Mapping[str, str]) -> None:
    key = json.dumps(sorted(columns))
    earlier = db.exec(select(ColumnMapping).filter_by(columns=key)).first()
    if earlier and earlier.kind == kind:
        mapping = {
            field: column
            for field, column in json.loads(earlier.mapping).items()
            if not column or column not in mapping.values()
        } | dict(mapping)
    run(db, "DELETE FROM column_mapping WHERE columns = :key", key=key)
    db.add(ColumnMapping(columns=key, kind=kind, mapping=json.dumps(mapping)))

"""Bringing files into the workspace, all of them or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from planner.common.errors import FileError, InputError
from planner.common.figures import Money, counted
from planner.common.progress import Progress, part, silent
from planner.importing.currency import distinct_currencies
from planner.importing.parsed import Kind, ParsedFile, ReadOptions, RejectedRow
from planner.importing.read import read_file
from planner.store import shop
from planner.store.shop import Totals
from planner.store.tables.shop import Import
from planner.store.workspace import Workspace
from planner.store.write_file import Rows, next_batch, store_file


@dataclass(frozen=True)
class ImportedFile:
    name: str
    kind: Kind
    mapping: Mapping[str, str]
    rows_read: int
    added: int
    updated: int
    """With `added`, orders or people."""
    rejected: tuple[RejectedRow, ...]
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        added = counted(self.added, "order" if self.kind is Kind.ORDERS else "customer")
        return (
            f"{counted(self.rows_read, 'row')} read, {added} added, {self.updated:,} updated, "
            f"{counted(len(self.rejected), 'row')} rejected."
        )


@dataclass(frozen=True)
class Imported:
    files: tuple[ImportedFile, ...]
    totals: Totals
    """The workspace's, with these files in it."""
    money: Money


def import_files(
    workspace: Workspace,
    paths: Sequence[Path],
    options: ReadOptions,
    *,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Imported:
    parsed = [
        read_file(path, options, _turn(part(progress, 0, 0.4), number, len(paths)))
        for number, path in enumerate(paths)
    ]
    return store_files(workspace, parsed, dry_run=dry_run, progress=part(progress, 0.4, 1))


def store_files(
    workspace: Workspace,
    parsed: Sequence[ParsedFile],
    *,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Imported:
    with workspace.writing(keep=not dry_run) as db:
        profile = shop.profile(db)
        if profile.made_up:
            raise InputError(
                "The demo takes no imports. Open your own workspace, and import there."
            )
        batch, files = next_batch(db), []
        for number, file in enumerate(parsed):
            profile.currency = _one_currency(profile.currency, file)
            rows = Rows(file.people, file.consents, file.orders, file.lines, file.refunds)
            origin = Import(
                batch=batch,
                file_name=file.name,
                kind=file.kind.value,
                source=file.source,
                reach=rows.reach,
                rows_read=file.rows_read,
                rejected=len(file.rejected),
            )
            store_file(db, origin, rows, _turn(progress, number, len(parsed)))
            files.append(_account(file, origin))
        progress("Finishing", 1)
        return Imported(tuple(files), shop.totals(db), Money(profile.currency))


def _account(file: ParsedFile, origin: Import) -> ImportedFile:
    return ImportedFile(
        name=file.name,
        kind=file.kind,
        mapping=file.mapping,
        rows_read=file.rows_read,
        added=origin.added,
        updated=origin.updated,
        rejected=file.rejected,
        notices=file.notices,
    )


def _one_currency(ours: str, file: ParsedFile) -> str:
    currencies = distinct_currencies((ours, file.currency))
    if len(currencies) > 1:
        raise FileError(
            f"{file.name} is in {file.currency}, but this workspace is in {ours}. Two currencies "
            "cannot be added up: convert the file, or give it a workspace of its own with --db."
        )
    return currencies.pop() if currencies else ""


def _turn(progress: Progress, number: int, of: int) -> Progress:
    return part(progress, number / of, (number + 1) / of)

"""A file to clean orders or customers."""

from pathlib import Path

import numpy as np

from planner.common.errors import FileError
from planner.common.figures import counted
from planner.common.progress import Progress, part, silent
from planner.importing.column import Flags
from planner.importing.consent import consents_frame, opt_outs
from planner.importing.footer import without_footer, without_unlabelled_total
from planner.importing.identity import identify
from planner.importing.layout import key
from planner.importing.mapping import is_column_name
from planner.importing.orders import build_sales, no_sales
from planner.importing.parsed import Kind, ParsedFile, ReadOptions
from planner.importing.people import Roster, people_frame
from planner.importing.recognise import recognise
from planner.importing.rejects import Rejects
from planner.importing.sale_rows import read_sale_rows
from planner.importing.table import Table, read_table

_RECOGNISE_EVERYTHING = ReadOptions()


def read_files(
    path: Path, options: ReadOptions = _RECOGNISE_EVERYTHING, progress: Progress = silent
) -> list[ParsedFile]:
    return [read_file(path, options, progress)]


def read_file(
    path: Path, options: ReadOptions = _RECOGNISE_EVERYTHING, progress: Progress = silent
) -> ParsedFile:
    mapped = recognise(_table(path, options, part(progress, 0, 0.6)), options)
    if mapped.layout.kind is Kind.ORDERS:
        mapped = without_unlabelled_total(mapped)
    table = mapped.table
    rejects = Rejects(table)
    progress("Finding customers", 0.6)
    identities = identify(mapped)
    if mapped.layout.kind is Kind.ORDERS:
        rows = read_sale_rows(mapped, identities, options, rejects, part(progress, 0.65, 0.8))
        who, days = rows.who, rows.day
    else:
        rows, who, days = None, identities.who, np.zeros(len(table), np.int64)
        rejects.add(
            ~who.filled,
            "the row has no id, no e-mail address, and no name with an address",
            way_out="Say which column tells customers apart with --map customer_id=COLUMN.",
        )
    rejected, accepted = rejects.listed(), rejects.accepted

    progress("Gathering customers", 0.8)
    opted_out = opt_outs(mapped)
    opting_out = np.logical_or.reduce([np.zeros(len(table), bool), *opted_out.values()])
    roster = Roster.of(who, accepted | opting_out, days)
    people = people_frame(mapped, identities, roster, accepted)
    progress("Gathering orders", 0.9)
    sales = build_sales(mapped, rows, roster.person, accepted) if rows else no_sales()
    progress("Gathering orders", 1)
    return ParsedFile(
        name=table.name,
        kind=mapped.layout.kind,
        source=options.source or mapped.layout.source,
        columns=table.header,
        mapping=mapped.shown,
        currency=rows.figures.currency if rows else "",
        people=people,
        consents=consents_frame(mapped, roster, opted_out, accepted),
        orders=sales.orders,
        lines=sales.lines,
        refunds=sales.refunds,
        rows_read=len(table),
        rejected=rejected,
        system=f"a spreadsheet of {mapped.layout.kind}",
        notices=(
            *table.notices,
            *identities.notices,
            *(rows.notices if rows else ()),
            *sales.notices,
            *_unplaced_notice(table, opting_out & ~who.filled),
        ),
    )


def _unplaced_notice(table: Table, rows: Flags) -> list[str]:
    if not rows.any():
        return []
    return [
        f"{counted(int(rows.sum()), 'opt-out')} could not be recorded for want of a customer "
        f"id or e-mail address, the first on line {table.lines[rows][0]}. Add one and "
        "import the file again."
    ]


def _table(path: Path, options: ReadOptions, progress: Progress) -> Table:
    chosen = set(map(key, options.mapping.values())) - {""}
    table = read_table(
        path, options.encoding, progress, lambda cell: key(cell) in chosen or is_column_name(cell)
    )
    if not len(table):
        raise FileError(f"{table.name} has no rows under its header. Export it again, with them.")
    return without_footer(table)

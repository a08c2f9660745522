"""A first look at a file, from which its mapping can be mended."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from planner.common.errors import FileError
from planner.common.progress import Progress, part, silent
from planner.importing.feedback import SYSTEM, feedback_columns, holds_feedback, read_feedback
from planner.importing.formats.source import sources
from planner.importing.formats.table import Table
from planner.importing.opening import open_table
from planner.importing.parsed import DoubtError, FileKind, FilePreview, ReadOptions
from planner.importing.read import read_mapped
from planner.importing.recognition.recognise import recognise

_ROWS = 20

_Understood = tuple[str, FileKind, Mapping[str, str], str]
"""The system, kind, mapping and problem of a `FilePreview`."""


def preview_file(path: Path, options: ReadOptions, progress: Progress = silent) -> FilePreview:
    """The whole table is tried, since only a whole column can show whether it is ambiguous."""
    found = list(sources(path))
    for source in [source for source in found if source.raw.strip()] or found:
        table, settled = open_table(source, options, part(progress, 0, 0.6))
        if len(table):
            break
    understood = _as_feedback if holds_feedback(table, settled) else _as_layout
    system, kind, mapping, problem = understood(table, settled, progress)
    rows = tuple(table.cells(row)[: len(table.header)] for row in range(min(len(table), _ROWS)))
    return FilePreview(
        table.name, system, kind, table.encoding, table.header, rows, mapping, problem
    )


def _as_layout(table: Table, options: ReadOptions, progress: Progress) -> _Understood:
    problem = ""
    try:
        mapped = recognise(table, options)
    except FileError as error:
        mapped, problem = recognise(table, replace(options, mapping={})), str(error)
    else:
        try:
            read_mapped(mapped, options, progress)
        except FileError as error:
            problem = error.doubt if isinstance(error, DoubtError) else str(error)
    return mapped.layout.system, mapped.layout.kind, mapped.shown, problem


def _as_feedback(table: Table, options: ReadOptions, progress: Progress) -> _Understood:
    mapping = feedback_columns(table, options)
    try:
        read_feedback(table, options)
    except FileError as error:
        return SYSTEM, FileKind.FEEDBACK, mapping, str(error)
    return SYSTEM, FileKind.FEEDBACK, mapping, ""

"""A first look at a file, from which its mapping can be mended."""

from dataclasses import replace
from pathlib import Path

from planner.common.errors import FileError
from planner.common.progress import Progress, part, silent
from planner.importing.opening import open_table
from planner.importing.parsed import FilePreview, ReadOptions
from planner.importing.read import read_mapped
from planner.importing.recognise import recognise
from planner.importing.source import sources

_ROWS = 20


def preview_file(path: Path, options: ReadOptions, progress: Progress = silent) -> FilePreview:
    """The whole table is tried, since only a whole column can show whether it is ambiguous."""
    found = list(sources(path))
    for source in [source for source in found if source.raw.strip()] or found:
        table, settled = open_table(source, options, part(progress, 0, 0.6))
        if len(table):
            break
    problem = ""
    try:
        mapped = recognise(table, settled)
    except FileError as error:
        mapped, problem = recognise(table, replace(settled, mapping={})), str(error)
    else:
        try:
            read_mapped(mapped, settled, progress)
        except FileError as error:
            problem = str(error)
    rows = tuple(table.cells(row)[: len(table.header)] for row in range(min(len(table), _ROWS)))
    layout = mapped.layout
    return FilePreview(
        table.name,
        layout.system,
        layout.kind,
        table.encoding,
        table.header,
        rows,
        mapped.shown,
        problem,
    )

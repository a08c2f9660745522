"""A first look at a file, from which its mapping can be mended."""

from pathlib import Path

from planner.common.progress import Progress, silent
from planner.importing.parsed import FilePreview, ReadOptions
from planner.importing.read import read_file
from planner.importing.table import read_table


def preview_file(path: Path, options: ReadOptions, progress: Progress = silent) -> FilePreview:
    table, read = read_table(path, options.encoding), read_file(path, options, progress)
    rows = tuple(map(table.cells, range(min(len(table), 20))))
    return FilePreview(
        read.name, read.system, read.kind, table.encoding, table.header, rows, read.mapping, ""
    )

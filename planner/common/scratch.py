"""Files that appear whole or not at all."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".planner-unfinished-"
_ABANDONED_SECONDS = 24 * 3600


def scratch_folder(parent: Path) -> "tempfile.TemporaryDirectory[str]":
    sweep(parent)
    return tempfile.TemporaryDirectory(dir=parent, prefix=_PREFIX, ignore_cleanup_errors=True)


def sweep(parent: Path) -> None:
    """Delete the scratch folders of killed runs, since they may hold customers' details."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A scratch file, for its owner only, that takes the place of `path` once it is complete."""
    with scratch_folder(path.parent) as folder:
        scratch = Path(folder) / path.name
        scratch.touch(mode=0o600)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())  # Or a power cut could leave the name without the content.
        scratch.replace(path)

"""Failures that a user can understand and act on."""

import traceback
from pathlib import Path


class PlannerError(Exception):
    """Its message names the cause and the way out; its title heads the app's dialog."""

    title = "That did not work"


class InputError(PlannerError):
    title = "Please check your entry"


class FileError(PlannerError):
    title = "Cannot use this file"


class AlreadyExistsError(FileError):
    title = "The file already exists"


class WorkspaceError(PlannerError):
    title = "Cannot use this workspace"


class BusyError(WorkspaceError):
    title = "The workspace is in use"


class ChangedMeanwhileError(WorkspaceError):
    def __init__(self) -> None:
        super().__init__("The workspace changed while this was being worked out. Please try again.")


def unforeseen(error: Exception) -> list[str]:
    """Paragraphs on a failure that is no `PlannerError`."""
    if isinstance(error, MemoryError):
        return ["The computer ran out of memory. Close other programs, then try again."]
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:400]
    return [
        "This is a fault in Campaign Planner, unless `planner check` finds the workspace damaged. "
        "Nothing has been left half saved.",
        f"{cause} ({Path(place.filename).name}, line {place.lineno})",
    ]

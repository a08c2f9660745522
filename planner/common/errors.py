"""Failures that a user can understand and act on."""

import logging
import traceback
from pathlib import Path

FAULTS = logging.getLogger("planner.faults")
"""Nothing listens to it but the tests, which any fault fails."""
FAULTS.addHandler(logging.NullHandler())


class PlannerError(Exception):
    """Its message names the cause and the way out; its title heads the app's dialog."""

    title = "That did not work"

    def __init__(self, message: str, field: str = "") -> None:
        """`field` is the key of the option that it is about."""
        super().__init__(message)
        self.field = field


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
    FAULTS.error("Unforeseen", exc_info=error)
    if isinstance(error, MemoryError):
        return ["The computer ran out of memory. Close other programs, then try again."]
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:400]
    return [
        "This is a fault in Campaign Planner, unless `planner check` finds the workspace damaged. "
        "Nothing has been left half saved.",
        f"{cause} ({Path(place.filename).name}, line {place.lineno})",
    ]

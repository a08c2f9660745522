"""Failures that a user can understand and act on."""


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


class ChangedMeanwhileError(WorkspaceError):
    def __init__(self) -> None:
        super().__init__("The workspace changed while this was being worked out. Please try again.")

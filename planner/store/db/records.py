"""Frozen dataclasses to JSON and back, checked on the way in."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from planner.common.errors import InputError, WorkspaceError

Record = TypeVar("Record")

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(record: object) -> str:
    return _adapter(type(record)).dump_json(record).decode()


def from_json(kind: type[Record], text: str) -> Record:
    try:
        record: Record = _adapter(kind).validate_json(text)
    except (ValidationError, InputError) as error:
        raise WorkspaceError(
            f"A stored {kind.__name__.lower()} is damaged. Go back to a backup of the workspace "
            "with `planner restore FILE.db`."
        ) from error
    return record

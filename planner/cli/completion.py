"""Shell completion of the names in a workspace. Typer completes commands and options."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import typer

from planner.learning.request import SENTIMENT
from planner.workflows.known_names import Kind, known_names

_SPECIAL = {"": r"[^\w.,/+%-]", '"': r'["$`\\]'}
"""What bash needs escaped, by the quote that the word was begun with."""


def _names(kind: Kind, *bundled: str) -> Callable[[typer.Context], list[str]]:
    def complete(context: typer.Context) -> list[str]:
        db = context.find_root().params.get("db")
        return [*known_names(Path(os.path.expandvars(db)) if db else None, kind), *bundled]

    return complete


campaigns = _names("campaign")
offers = _names("offer")
audiences = _names("audience")
models = _names("model")
predictors = _names("model", SENTIMENT)


@contextmanager
def quoted_for_bash() -> Iterator[None]:
    """Bash inserts Typer's suggestions as they are, which would make two words of “Spring sale”."""
    if os.environ.get("_PLANNER_COMPLETE") != "complete_bash":
        yield
        return
    words = os.environ["COMP_WORDS"].split("\n")[: int(os.environ["COMP_CWORD"]) + 1]
    if len(words) > 1:  # Bash hands over `--db=FILE` as three words.
        words = [word for word in words[:-1] if word != "="] + words[-1:]
        os.environ.update(COMP_WORDS="\n".join(words), COMP_CWORD=str(len(words) - 1))
    suggestions = io.StringIO()
    try:
        with redirect_stdout(suggestions):
            yield
    finally:
        for suggestion in suggestions.getvalue().splitlines():
            typer.echo(_escaped(suggestion, words[-1]))


def _escaped(suggestion: str, typed: str) -> str:
    if typed.startswith("'"):
        return suggestion.replace("'", r"'\''")
    return re.sub(_SPECIAL.get(typed[:1], _SPECIAL[""]), r"\\\g<0>", suggestion)

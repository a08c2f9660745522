"""What the SQLite library must offer, and how it wants a file named."""

import sqlite3
from contextlib import closing
from pathlib import PurePath

from planner.common.errors import WorkspaceError

_OLDEST = (3, 34)
_ESCAPES = str.maketrans({"%": "%25", "?": "%3F", "#": "%23"})


def uri(path: PurePath, options: str) -> str:
    """`Path.as_uri` makes a Windows share's server the URI's host, which SQLite refuses."""
    if not path.is_absolute():
        raise ValueError(f"{path} is not absolute")
    name = path.as_posix().translate(_ESCAPES)
    return f"file:///{name.removeprefix('/')}?{options}"


def require_supported() -> None:
    """Python often uses the system's SQLite, which no installer checks."""
    if sqlite3.sqlite_version_info < _OLDEST:
        lack = ""
    elif not _reads_json():
        lack = " without them"
    else:
        return
    raise WorkspaceError(
        f"Campaign Planner needs SQLite {_OLDEST[0]}.{_OLDEST[1]} or later with its JSON "
        f"functions, and this Python has {sqlite3.sqlite_version}{lack}. Update SQLite, or install "
        "the program with a Python that brings its own, as conda's and uv's do. "
        "Nothing has been changed."
    )


def _reads_json() -> bool:
    """Before 3.38, a build had to ask for it."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json_valid(1)")
        except sqlite3.OperationalError:
            return False
    return True

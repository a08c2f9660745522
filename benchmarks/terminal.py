"""A program in a pseudo-terminal, timed by when its words appear. It needs Linux or macOS."""

import os
import pty
import re
import select
import subprocess
import termios
import time
from collections.abc import Sequence

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, command: Sequence[str], columns: int = 120, rows: int = 40) -> None:
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (rows, columns))
        self._since, self._drawn = time.perf_counter(), b""
        self._program = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm-256color"},
        )
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self._program.kill()
        self._program.wait()
        os.close(self._ours)

    def press(self, keys: str) -> "Terminal":
        self._since, self._drawn = time.perf_counter(), b""
        os.write(self._ours, keys.encode())
        return self

    def seconds_until(self, pattern: str, patience: float = 60) -> float:
        """From the last keys, or the start, until this has been drawn."""
        while not re.search(pattern, _ESCAPES.sub("", self._drawn.decode(errors="ignore"))):
            if not self._read(patience):
                raise TimeoutError(f"“{pattern}” was never drawn.")
        return time.perf_counter() - self._since

    def settle(self, quiet: float = 0.7) -> None:
        """Wait until no more than a cursor has been drawn for a while."""
        calm_since = time.perf_counter()
        while time.perf_counter() - calm_since < quiet:
            if self._read(0.1) > 600:
                calm_since = time.perf_counter()

    def _read(self, patience: float) -> int:
        if not select.select([self._ours], [], [], patience)[0]:
            return 0
        drawn = os.read(self._ours, 1 << 16)
        self._drawn += drawn
        return len(drawn)

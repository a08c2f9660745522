"""Commands on `workspace.db` in the current folder."""

import csv
import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from planner.cli.main import run


def planner(command):
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as notices:
        try:
            run(["--db", "workspace.db", *shlex.split(command)])
        except SystemExit as stopped:
            assert not stopped.code, f"{command}: {notices.getvalue()}"
    return printed.getvalue()


def answer(question):
    """What the command printed as JSON, or wrote to the file that it names last."""
    printed = planner(question)
    if question.endswith("--json"):
        return {key: value for key, value in json.loads(printed).items() if key != "workspace"}
    out = Path(question.split()[-1])
    text = out.read_text(encoding="utf-8-sig")
    out.unlink()
    return json.loads(text) if out.suffix == ".json" else list(csv.DictReader(io.StringIO(text)))

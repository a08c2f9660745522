import re

import pytest

COLOUR = re.compile(r"\x1b\[(\d+;)*[349]\d")


@pytest.mark.parametrize("command", [("status",), ("launch", "Nothing")])
def test_notices_and_errors_are_coloured_unless_no_color_is_set(
    stocked, planner, monkeypatch, command
):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert COLOUR.search(planner(*command).stderr)
    monkeypatch.setenv("NO_COLOR", "1")
    plain = planner(*command)
    assert plain.stderr and not COLOUR.search(plain.stdout + plain.stderr)

"""Learning from a past campaign's table."""

from planner.common.lazy import load_on_use

load_on_use(__name__)

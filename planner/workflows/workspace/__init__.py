"""The shop and its file."""

from planner.common.lazy import load_on_use

load_on_use(__name__)

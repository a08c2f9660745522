"""The customer book and its scores."""

from planner.common.lazy import load_on_use

load_on_use(__name__)

"""Bringing files in, and taking them back."""

from planner.common.lazy import load_on_use

load_on_use(__name__)

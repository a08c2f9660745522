"""Campaigns, from the plan to the result."""

from planner.common.lazy import load_on_use

load_on_use(__name__)

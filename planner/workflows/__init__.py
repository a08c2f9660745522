"""One module for each thing that a user does; the only layer that joins the store and the maths.

A module that is imported by name, as in `from planner.workflows.campaigns import plan`, loads on
first use.
"""

from planner.common.lazy import load_on_use

load_on_use(__name__)

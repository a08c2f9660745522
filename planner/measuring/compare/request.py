"""What the user asks to have compared. Training on a test takes the same arm and control."""

from dataclasses import dataclass
from typing import Annotated

from planner.common.options import FLAG, Option, options_of
from planner.domain.dataset import CELL, COLUMN, COLUMNS


@dataclass(frozen=True)
class CompareRequest:
    outcome: Annotated[
        str, Option("Outcome", COLUMN, "The column of what happened: an amount, or yes and no.")
    ]
    arm: Annotated[
        str,
        Option("Arm", COLUMN, "The column that says who got what, such as an offer or nothing."),
    ]
    control: Annotated[str, Option("Control", CELL, "The arm that got nothing.")]
    by: Annotated[
        str | None,
        Option("For each", COLUMN, "Also compare within each of its groups, such as a tier."),
    ] = None
    before: Annotated[
        tuple[str, ...],
        Option("Known before", COLUMNS, "Recorded before the campaign, whatever its name says."),
    ] = ()
    after: Annotated[
        tuple[str, ...], Option("Came after", COLUMNS, "Another result of the campaign.")
    ] = ()
    random: Annotated[
        bool,
        Option(
            "Random",
            FLAG,
            "Chance alone decided who got what. Needed where the columns cannot show it.",
        ),
    ] = False


OUTCOME, ARM, CONTROL, BY, BEFORE, AFTER, RANDOM = options_of(CompareRequest).values()

"""How many customers an audience holds, and where the others went."""

from collections.abc import Sequence
from datetime import date

from planner.common.figures import count, counted, day
from planner.domain.audience import ContactRules
from planner.reports.exhibits import Bar, Bars, Exhibit, Remarks, Verdict


def funnel(
    start: tuple[str, int],
    steps: Sequence[tuple[str, tuple[str, int]]],
    as_of: date,
    warnings: tuple[str, ...],
) -> list[Exhibit]:
    """Each step is a topic, with words that follow a number and the number that it removes."""
    left = customers = start[1]
    # A filter can remove people for several reasons, and gets one bar: what is left after all.
    after = dict([start])
    for topic, (_, number) in steps:
        after[topic] = left = left - number
    headline = (
        f"{count(left)} of {counted(customers, 'customer')} as of {day(as_of)}, before checking "
        "consent."
    )
    removals = (
        Bars("Left after each step", tuple(Bar(topic, n, count(n)) for topic, n in after.items())),
        Remarks("Removed", [f"{count(n)} {words}" for _, (words, n) in steps]),
    )
    return [Verdict(headline, warnings), *(removals if steps else ())]


def rules(
    filters: Sequence[str], exclusions: int, shared: ContactRules, proofs: int
) -> list[Exhibit]:
    file = [f"Exclusion file: {counted(exclusions, 'entry', 'entries')}"] * bool(exclusions)
    every = (f"Contact rules: {shared}", f"Proof addresses: {proofs or 'none'}")
    return [Remarks("This audience", [*filters, *file]), Remarks("Every campaign", every)]

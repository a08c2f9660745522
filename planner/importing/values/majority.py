"""Choosing between two ways to read a column."""

from planner.common.arrays import Flags


def prevails(supporting: Flags, opposing: Flags, undecided: Flags) -> bool:
    """Whether the opposing cells are few enough to be slips, to be rejected one by one.

    The bar is higher when other cells would change their value with the choice.
    """
    return bool(supporting.sum() > opposing.sum() * (20 if undecided.any() else 3))

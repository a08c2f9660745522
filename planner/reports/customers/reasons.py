"""A customer's score, explained by their history."""

from planner.common.figures import count, counted


def explain(orders: int, days_since: int, usual_gap: float) -> str:
    """For example "6 orders, usually every 40 days, last one 52 days ago"."""
    if orders == 0:
        return "no orders yet"
    when = {0: "today", 1: "yesterday"}.get(days_since, f"{count(days_since)} days ago")
    if orders == 1:
        return f"1 order, {when}"
    if usual_gap == 0:
        return f"{count(orders)} orders on the same day, {when}"
    gap = max(round(usual_gap), 1)
    if orders == 2:
        return f"2 orders, {counted(gap, 'day')} apart, last one {when}"
    rhythm = "every day" if gap == 1 else f"every {count(gap)} days"
    return f"{count(orders)} orders, usually {rhythm}, last one {when}"

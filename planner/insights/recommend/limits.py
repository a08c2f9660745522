"""How many products or look-alikes can be asked for. Forms load this without the maths."""

from planner.common.entry import require
from planner.common.figures import count

USUAL_TOP, MOST_TOP = 10, 100
MOST_COLUMNS = 10
USUAL_LOOKALIKES, MOST_LOOKALIKES = 100, 100_000


def require_top(top: int, most: int = MOST_TOP, what: str = "products for each customer") -> int:
    require(1 <= top <= most, f"Ask for 1 to {count(most)} {what}.")
    return top

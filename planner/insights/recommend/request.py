"""What can be asked of recommendations and look-alikes. Forms load this without the maths."""

from dataclasses import dataclass
from typing import Annotated

from planner.common.entry import require
from planner.common.figures import count
from planner.common.options import COUNT, NAME, TEXT, Option, OptionGroup, ValueKind, check, members

USUAL_TOP, MOST_TOP = 10, 100
MOST_COLUMNS = 10

_ID = ValueKind(str.strip, "ID")
_LIKE = OptionGroup(
    "like", "Like", "", "Which", "An id, an audience's name, or a segment such as gold."
)


@dataclass(frozen=True)
class LookalikeRequest:
    customer: Annotated[
        str,
        Option("A customer", _ID, "Like this customer: an id or an e-mail address.", group=_LIKE),
    ] = ""
    audience: Annotated[
        str, Option("An audience", NAME, "Like those in this audience.", group=_LIKE)
    ] = ""
    segment: Annotated[
        str, Option("A segment", TEXT, "Like a tier, segment or group, such as gold.", group=_LIKE)
    ] = ""
    top: Annotated[int, Option("How many", COUNT, "How many to find.", within=(1, 100_000))] = 100

    def __post_init__(self) -> None:
        check(self)
        ways = ", ".join(map(str, members(LookalikeRequest, _LIKE)))
        named = bool(self.customer or self.audience or self.segment)
        require(named, f"Say whom they should be like, with one of {ways}.", _LIKE.key)


def require_top(top: int, most: int = MOST_TOP) -> int:
    require(1 <= top <= most, f"Ask for 1 to {count(most)} products for each customer.")
    return top

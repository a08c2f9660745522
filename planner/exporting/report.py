"""What a campaign's PDF is made from."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from planner.common.figures import Money
from planner.planning.results import Forecast
from planner.reports.exhibits import Exhibit


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @classmethod
    def usual_with(cls, money: Money) -> "Paper":
        return cls.LETTER if money.currency in ("USD", "CAD", "MXN", "$") else cls.A4


@dataclass(frozen=True)
class Letterhead:
    name: str = ""
    logo: bytes | None = None
    """A PNG."""


@dataclass(frozen=True)
class PlanReport:
    campaign: str
    shop: Letterhead
    money: Money
    forecast: Forecast
    prepared: date
    delivery: date | None
    """None for a draft."""
    notices: tuple[str, ...]
    """What a reader must know before trusting it: stale orders, made-up data."""
    segments: tuple[Exhibit, ...] = ()

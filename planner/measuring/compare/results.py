"""What a comparison of arms finds. Loads no numpy, so that screens can import it."""

from dataclasses import dataclass
from enum import StrEnum

from planner.common.figures import Money

LEVEL = 0.05
"""The most often that a whole comparison may claim an effect where there is none."""


class Randomisation(StrEnum):
    """How it is known that chance decided who got what. A confounder outranks any of them."""

    STATED = "stated"
    BORNE_OUT = "borne out"
    UNKNOWN = "unknown"
    CONTRADICTED = "contradicted"
    """No one column differs, but together they tell who was in which arm."""

    @property
    def holds(self) -> bool:
        return self in (Randomisation.STATED, Randomisation.BORNE_OUT)


class Direction(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    UNCLEAR = "cannot tell yet"
    CONFOUNDED = "confounded"
    UNPROVEN = "not known to be random"
    """A clear difference, which may be no effect."""
    TOO_FEW = "too few"
    CONSTANT = "no variation"


@dataclass(frozen=True)
class Side:
    people: int
    mean: float | None


@dataclass(frozen=True)
class Difference:
    """An arm less the control. A figure is None where there are too few people for it."""

    treated: Side
    control: Side
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    p_value: float | None = None
    p_adjusted: float | None = None
    cliffs_delta: float | None = None
    rough: bool = False
    """The interval rests on a handful of amounts."""

    @property
    def clear(self) -> bool:
        """A permutation test also answers to unequal spread, so the interval must agree."""
        if self.p_adjusted is None or self.low is None or self.high is None:
            return False
        return self.p_adjusted <= LEVEL and not self.low <= 0 <= self.high


@dataclass(frozen=True)
class Imbalance:
    """A column in which an arm and the control differ by more than a random split would."""

    column: str
    complete: bool
    """The column alone tells who was in which."""
    feature: str
    """Where they differ most: a value, or a range."""
    treated_share: float
    control_share: float

    @property
    def gap(self) -> float:
        return abs(self.treated_share - self.control_share)


@dataclass(frozen=True)
class ArmContrast:
    group: str | None
    """None for everyone."""
    arm: str
    estimate: Difference
    finding: Direction
    confounders: tuple[Imbalance, ...] = ()
    """The worst first."""
    satisfaction: Difference | None = None


@dataclass(frozen=True)
class Measure:
    column: str
    is_share: bool


@dataclass(frozen=True)
class Comparison:
    source: str
    outcome: Measure
    arm: str
    control: str
    by: str | None
    people: int
    contrasts: tuple[ArmContrast, ...]
    """Everyone first, then group by group."""
    randomisation: Randomisation
    less_is_better: bool
    satisfaction: Measure | None
    checked: tuple[str, ...]
    """The columns in which the arms should be alike."""
    other_results: tuple[str, ...]
    """Columns that differ between the arms, and were guessed to be results of the campaign."""
    warnings: tuple[str, ...]
    """What in the file may bend the answer."""
    notices: tuple[str, ...]
    """How the file was read."""
    currency: str = ""

    @property
    def randomised(self) -> bool:
        return self.randomisation.holds and not any(c.confounders for c in self.contrasts)

    @property
    def money(self) -> Money:
        return Money(self.currency)

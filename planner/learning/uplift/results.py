"""What learning from a test gives: a recipe to refit from, and a card to read. Both are JSON."""

from dataclasses import dataclass
from enum import StrEnum

from planner.learning.request import Task
from planner.learning.results import Feature
from planner.measuring.estimate import Estimate

LEVEL = 0.05
"""How often chance alone may earn a claim, over all the arms together."""


class UpliftLearner(StrEnum):
    SAME = "the same effect for all"
    RESPONSE = "response ranking"
    LINEAR = "linear"
    PROPORTIONAL = "linear in proportion"
    BOOSTED = "boosted trees"
    FOREST = "forest"
    JOINT = "one model of both arms"
    BLEND = "blend of uplift learners"


class Reaction(StrEnum):
    PERSUADABLE = "persuadable"
    BUYS_ANYWAY = "buys anyway"
    PUT_OFF = "put off"
    UNLIKELY = "unlikely either way"


@dataclass(frozen=True)
class ArmRecipe:
    learner: UpliftLearner
    effect: float
    """On average."""
    spread: float
    """The standard deviation between people that held-out rows bore out."""
    margin: float
    """An effect nearer to 0 than this is not called one."""


@dataclass(frozen=True)
class UpliftRecipe:
    task: Task
    outcome: str
    arm: str
    control: str
    arms: tuple[str, ...]
    features: tuple[Feature, ...]
    outcome_keys: tuple[str, ...]
    arm_keys: tuple[str, ...]
    """The control and then the arms, as they are matched with the column's cells."""
    winners: tuple[ArmRecipe, ...]
    """One for each of `arms`."""
    baseline: float
    """The mean outcome under the control."""
    baseline_spread: float
    randomised: bool


@dataclass(frozen=True)
class UpliftEntry:
    """A line of the contest's table, from held-out rows."""

    learner: UpliftLearner
    qini: float
    evidence: float
    """Standard errors by which the effect rises with the learner's score."""


@dataclass(frozen=True)
class UpliftBand:
    """People with neighbouring scores, from one share of the ranking to another."""

    start: float
    end: float
    people: int
    effect: Estimate | None
    """None where the band has too few people."""


@dataclass(frozen=True)
class GroupTrait:
    """How a group stands out: its mean, or its share with `value`, against everybody else's."""

    column: str
    value: str | None
    inside: float
    outside: float


@dataclass(frozen=True)
class Group:
    reaction: Reaction
    share: float
    effect: Estimate | None
    traits: tuple[GroupTrait, ...]


@dataclass(frozen=True)
class ArmCard:
    name: str
    people: int
    mean: float
    effect: float
    standard_error: float
    low: float
    high: float
    """With `low`, the 95 % interval of this arm taken alone."""
    proven: bool
    """The effect is beyond chance, allowing for the number of arms, in a random test."""
    learner: UpliftLearner
    qini: float
    """The winner's: 0 for the same effect for all."""
    charted: UpliftLearner
    """The winner or, where all get the same effect, its closest rival."""
    entries: tuple[UpliftEntry, ...]
    curve: tuple[tuple[float, float], ...]
    """The share contacted, best first, and the share of everybody (or amount each) gained."""
    bands: tuple[UpliftBand, ...]
    groups: tuple[Group, ...]
    """None of a test that was not random."""

    @property
    def differs(self) -> bool:
        return self.learner is not UpliftLearner.SAME


@dataclass(frozen=True)
class UpliftChoice:
    """Choosing for each person, against the one best choice for everybody, before costs."""

    best_for_all: str
    """An arm, or the control."""
    gain: Estimate

    @property
    def beaten(self) -> bool:
        return self.gain.low > 0


@dataclass(frozen=True)
class UpliftCard:
    task: Task
    outcome: str
    control: str
    rows: int
    control_people: int
    control_mean: float
    arms: tuple[ArmCard, ...]
    choice: UpliftChoice
    randomised: bool
    unlike: tuple[str, ...]
    """The columns in which the arms plainly differ."""
    features: tuple[str, ...]
    afterwards: tuple[str, ...]
    """Those of `left_out` that look measured after the contact."""
    left_out: tuple[tuple[str, str], ...]
    notices: tuple[str, ...]
    in_doubt: bool = False
    """Nothing showed that the arms were drawn at random, nor that they were not."""

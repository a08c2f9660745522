"""What training gives: a recipe to refit from, and a card to read. Both are stored as JSON."""

from dataclasses import dataclass
from enum import StrEnum

from planner.domain.dataset import ColumnType
from planner.learning.request import Task
from planner.measuring.estimate import Estimate


class FeatureKind(StrEnum):
    NUMBER = "number"
    CODE = "code"
    """A few whole numbers, which may be a quantity or names: they are offered as both."""
    FLAG = "flag"
    CATEGORY = "category"
    DATE = "date"
    TEXT = "text"


@dataclass(frozen=True)
class Feature:
    name: str
    type: ColumnType
    """As the training table has it."""
    kind: FeatureKind

    @property
    def read_as(self) -> ColumnType:
        """How to read a file to be scored, where a column of 1 and 0 may say TRUE and FALSE."""
        return ColumnType.TEXT if self.kind is FeatureKind.FLAG else self.type


class Learner(StrEnum):
    BAYES = "naive Bayes"
    LINEAR = "linear"
    SHALLOW_TREES = "shallow boosted trees"
    DEEP_TREES = "deep boosted trees"
    FOREST = "forest"
    NETWORK = "small network"


@dataclass(frozen=True)
class Member:
    """One model of a blend."""

    learner: Learner
    weight: float
    rounds: int = 0
    """Of boosting, or passes of the network."""
    penalty: float = 1.0
    """Of the linear model."""


@dataclass(frozen=True)
class Calibration:
    """A line through the blend's log-odds, log-chances or amounts."""

    slope: float = 1.0
    shift: float = 0.0


@dataclass(frozen=True)
class Recipe:
    task: Task
    outcome: str
    features: tuple[Feature, ...]
    labels: tuple[str, ...]
    """As written: no then yes, or the classes. Empty for an amount."""
    keys: tuple[str, ...]
    """The labels as they are matched with the outcome's cells."""
    members: tuple[Member, ...]
    calibration: Calibration = Calibration()

    @property
    def text(self) -> str:
        """The column that a text model reads, or "" for any other model."""
        return next((f.name for f in self.features if f.kind is FeatureKind.TEXT), "")


class Split(StrEnum):
    RANDOM = "random"
    GROUP = "group"
    TIME = "time"


@dataclass(frozen=True)
class Validation:
    split: Split
    column: str
    folds: int
    contest_rows: int
    tested_rows: int


@dataclass(frozen=True)
class ContestEntry:
    """A line of the contest's table."""

    name: str
    loss: float
    """Log loss, or the root mean squared error of an amount."""
    merit: float
    """AUC, accuracy for classes, or R² for an amount."""
    weight: float


@dataclass(frozen=True)
class Band:
    """Held-out rows with similar scores; the best band comes first."""

    share: float
    predicted: float
    actual: float


class Tendency(StrEnum):
    UP = "up"
    DOWN = "down"
    MIXED = "mixed"


@dataclass(frozen=True)
class Driver:
    column: str
    share: float
    """Of the held-out loss that shuffling each column in turn adds."""
    direction: Tendency = Tendency.MIXED
    highest: str = ""
    lowest: str = ""
    """With `highest`, the categories with the extreme scores."""


@dataclass(frozen=True)
class Suspect:
    """A column that looks known only after the outcome."""

    column: str
    reason: str
    used: bool


@dataclass(frozen=True)
class Confusion:
    labels: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    """A row for each true label; a column for each predicted, and one for all others."""


@dataclass(frozen=True)
class Keywords:
    """The words that point to a class, strongest first."""

    label: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    """Every figure is from rows that the model being judged had not seen."""

    task: Task
    outcome: str
    labels: tuple[str, ...]
    rows: int
    useful: bool
    """Better than chance, beyond the uncertainty of the test."""
    model: str
    validation: Validation
    average: float
    """The share of yes, the mean amount, or the share of the commonest class."""
    auc: Estimate | None = None
    accuracy: Estimate | None = None
    r_squared: Estimate | None = None
    mean_error: float | None = None
    log_loss: float | None = None
    top_share: float | None = None
    """The share of all yeses, or of the total amount, in the best-scored fifth."""
    bands: tuple[Band, ...] = ()
    confusion: Confusion | None = None
    drivers: tuple[Driver, ...] = ()
    telling: tuple[Keywords, ...] = ()
    contest: tuple[ContestEntry, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()
    notices: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

"""What the feedback says as a whole."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

FRESH_DAYS = 30
MOST_MESSAGES, MOST_CHARACTERS = 50_000, 1000
"""The latest messages are searched, up to so many characters of each."""


class Mood(StrEnum):
    POSITIVE = "positive"
    NEUTRAL = "neutral"
    NEGATIVE = "negative"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class MoodPeriod:
    start: date
    messages: int
    negative: int


@dataclass(frozen=True)
class Complaint:
    words: str
    messages: int
    example: str


@dataclass(frozen=True)
class Message:
    day: date | None
    writer: str
    mood: Mood
    text: str
    likeness: float = 0.0


@dataclass(frozen=True)
class Digest:
    moods: dict[Mood, int]
    linked: int
    """Messages whose writer is in the customer book."""
    unhappy: int
    fresh_complaints: int
    """With `unhappy`, customers."""
    trend: tuple[MoodPeriod, ...]
    complaints: tuple[Complaint, ...]
    latest: tuple[Message, ...]

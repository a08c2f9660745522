"""The feedback in a shop owner's words."""

import textwrap

from planner.common import figures
from planner.common.figures import chance, count, counted
from planner.insights.feedback.results import FRESH_DAYS, Digest, Message, Mood
from planner.reports.exhibits import Bar, Bars, Exhibit, KeyFigure, KeyFigures, Remarks, Verdict

COLUMNS = ("Message", "Mood", "From", "Date")
NOTHING = "No feedback yet. Import a file of reviews or messages, with a column called “review”."


def exhibits(digest: Digest) -> list[Exhibit]:
    moods, messages = digest.moods, sum(digest.moods.values())
    if not messages:
        return [Verdict(NOTHING)]
    headline = (
        f"Of {counted(messages, 'message')}, {count(moods[Mood.POSITIVE])} are positive and "
        f"{count(moods[Mood.NEGATIVE])} negative, by their stars or else by their words."
    )
    warnings = []
    if unread := moods[Mood.UNREADABLE]:
        warnings.append(f"{count(unread)} could not be read: the model knows English only.")
    if strangers := messages - digest.linked:
        warnings.append(f"{count(strangers)} are from nobody in the customer book.")
    keys = (
        KeyFigure("Unhappy", count(digest.unhappy), "customers, by their latest words"),
        KeyFigure("Fresh complaint", count(digest.fresh_complaints), f"within {FRESH_DAYS} days"),
    )
    complaints = tuple(
        f"{each.words} ({count(each.messages)}): “{textwrap.shorten(each.example, 110)}”"
        for each in digest.complaints
    )
    trend = tuple(
        Bar(figures.month(p.start), share, f"{chance(share)} of {count(p.messages)}")
        for p in digest.trend
        for share in [p.negative / p.messages]
    )
    use = (
        "Choose the audience “No fresh complaint” to keep a sales offer from people who have just "
        "complained, or “Unhappy” to write to them."
    )
    return [
        Verdict(headline, tuple(warnings)),
        KeyFigures(keys),
        Remarks("Main complaints", complaints or ("No subject stands out.",)),
        *[Bars("Negative messages by month", trend)] * bool(trend),
        Remarks("In a campaign", (use,)),
    ]


def message_row(message: Message) -> tuple[str, str, str, str]:
    day = figures.day(message.day) if message.day else ""
    return message.text or "(stars only)", message.mood, message.writer, day

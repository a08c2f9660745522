"""How pleased customers are. Messages have the columns `customer`, `day`, `dated` and `mood`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from planner.common.units import day_date
from planner.insights.feedback.results import FRESH_DAYS, Mood, MoodPeriod

_HALF_LIFE_DAYS = 90
_LEANING = 1 / 3
_MOST_PERIODS = 12
_SIGNS = {Mood.POSITIVE.value: 1.0, Mood.NEUTRAL.value: 0.0, Mood.NEGATIVE.value: -1.0}


def moods(stars: "pd.Series[float]", read: Sequence[str]) -> list[str]:
    """A writer's own stars outrank what a model `read` in their words."""
    by_stars = np.select([stars < 2.5, stars < 3.5], [Mood.NEGATIVE, Mood.NEUTRAL], Mood.POSITIVE)
    return [str(mood) for mood in np.where(stars.isna(), np.asarray(read, object), by_stars)]


def by_customer(messages: pd.DataFrame, today: int) -> pd.DataFrame:
    """Their traits. A message counts half as much as one that is 90 days newer."""
    said = messages[messages["customer"].notna() & messages["mood"].isin(_SIGNS)]
    customer, sign = said["customer"].astype("int64"), said["mood"].map(_SIGNS).astype(float)
    weight = 0.5 ** (
        (said["day"].groupby(customer).transform("max") - said["day"]) / _HALF_LIFE_DAYS
    )
    leaning = (sign * weight).groupby(customer).sum() / weight.groupby(customer).sum()
    age = (today - said["day"].where(sign < 0).groupby(customer).max()).clip(lower=0)
    return pd.DataFrame(
        {
            "satisfaction": np.select(
                [leaning > _LEANING, leaning < -_LEANING], ["happy", "unhappy"], "mixed"
            ),
            "complaint days": [f"{days:.0f}" * (days >= 0) for days in age.tolist()],
            "fresh complaint": np.where(age <= FRESH_DAYS, "yes", ""),
        },
        leaning.index,
        dtype=str,
    )


def trend(messages: pd.DataFrame) -> tuple[MoodPeriod, ...]:
    """The latest months that have any dated message."""
    read = messages[messages["dated"] & messages["mood"].isin(_SIGNS)]
    months = read["day"].to_numpy().astype("datetime64[D]").astype("datetime64[M]")
    starts = months.astype("datetime64[D]").astype(np.int64)
    counts = (read["mood"] == Mood.NEGATIVE).groupby(starts).agg(["size", "sum"])
    return tuple(
        MoodPeriod(day_date(start), int(size), int(negative))
        for start, size, negative in counts.tail(_MOST_PERIODS).itertuples()
    )

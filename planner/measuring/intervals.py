"""Intervals of the difference between two groups' means."""

import math

import numpy as np
from scipy import special

from planner.common.arrays import Floats

Interval = tuple[float, float]


def share_interval(yes: int, people: int, level: float = 0.95) -> Interval:
    """Wilson (1927), JASA 22: the score interval, which is sound at 0 and at 100%."""
    z = float(special.ndtri((1 + level) / 2))
    centre = (yes + z * z / 2) / (people + z * z)
    half = z * math.sqrt(yes * (people - yes) / people + z * z / 4) / (people + z * z)
    return centre - half, centre + half


def share_difference_interval(
    yes: int, people: int, control_yes: int, control_people: int, level: float = 0.95
) -> Interval:
    """Newcombe (1998), Statistics in Medicine 17, method 10."""
    share, control = yes / people, control_yes / control_people
    low, high = share_interval(yes, people, level)
    control_low, control_high = share_interval(control_yes, control_people, level)
    return (
        share - control - math.hypot(share - low, control_high - control),
        share - control + math.hypot(high - share, control - control_low),
    )


def difference_interval(treated: Floats, control: Floats, level: float = 0.95) -> Interval:
    """For groups of two or more, with values that are not all the same.

    Amounts get the span of three intervals, as each fails where another holds: Welch's under
    skew, Hall's and Welch's when a small group has happened to see no large order, and
    Student's when the smaller group varies more.
    """
    both = np.concatenate([treated, control])
    least, most = float(both.min()), float(both.max())
    if np.all((both == least) | (both == most)):
        low, high = share_difference_interval(
            int(np.sum(treated == most)),
            len(treated),
            int(np.sum(control == most)),
            len(control),
            level,
        )
        return low * (most - least), high * (most - least)
    ends = [
        end
        for interval in (welch_interval, hall_interval, student_interval)
        for end in interval(treated, control, level)
    ]
    return min(ends), max(ends)


def welch_interval(treated: Floats, control: Floats, level: float = 0.95) -> Interval:
    """Welch (1947), Biometrika 34."""
    difference, error, critical = _welch(treated, control, level)
    return difference - critical * error, difference + critical * error


def student_interval(treated: Floats, control: Floats, level: float = 0.95) -> Interval:
    """Student's, with the variance pooled: Fisher (1925), Metron 5."""
    n, m = len(treated), len(control)
    variance = float(n * treated.var() + m * control.var()) / (n + m - 2)
    half = float(special.stdtrit(n + m - 2, (1 + level) / 2)) * math.sqrt(
        variance * (1 / n + 1 / m)
    )
    difference = float(treated.mean() - control.mean())
    return difference - half, difference + half


def hall_interval(treated: Floats, control: Floats, level: float = 0.95) -> Interval:
    """Hall (1992), JRSS B 54: Welch's statistic, transformed to remove its skew."""
    difference, error, critical = _welch(treated, control, level)
    first, second = (
        float(np.mean(((group - group.mean()) / error) ** 3)) / len(group) ** 2
        for group in (treated, control)
    )
    skew = first - second

    def untransformed(quantile: float) -> float:
        # 3 (root − 1) / skew, in a form that holds when there is no skew.
        root = math.cbrt(1 + skew * (quantile - skew / 6))
        return 3 * (quantile - skew / 6) / (root * root + root + 1)

    return (
        difference - error * untransformed(critical),
        difference - error * untransformed(-critical),
    )


def _welch(treated: Floats, control: Floats, level: float) -> tuple[float, float, float]:
    """The difference, its standard error and the critical value."""
    first, second = (float(group.var(ddof=1)) / len(group) for group in (treated, control))
    share = first / (first + second)
    freedom = 1 / (share**2 / (len(treated) - 1) + (1 - share) ** 2 / (len(control) - 1))
    critical = float(special.stdtrit(freedom, (1 + level) / 2))
    return float(treated.mean() - control.mean()), math.sqrt(first + second), critical

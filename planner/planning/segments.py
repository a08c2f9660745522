"""The plan seen by the groups that a shop owner thinks in."""

import numpy as np
from numpy.typing import NDArray

from planner.planning.ranking import CHOSEN, OBSTACLES, Ranking
from planner.planning.results import LAPSED_DAYS, Segment, SegmentPlan


def by_rfm(ranking: Ranking) -> NDArray[np.intp]:
    """Rows from the best RFM score down. Ties go by recency, never by our own ranking."""
    people = ranking.people
    return np.lexsort((people.index, people["days_since"], -people["rfm"]))


def best_fifth(ranking: Ranking) -> NDArray[np.intp]:
    return by_rfm(ranking)[: -(-len(ranking) // 5)]


def segment_plans(ranking: Ranking, reasons: NDArray[np.int64]) -> tuple[SegmentPlan, ...]:
    orders = ranking.people["orders"].to_numpy()
    best = np.zeros(len(ranking), bool)
    best[best_fifth(ranking)] = True
    first_match = {
        Segment.NO_ORDERS: orders == 0,
        Segment.LAPSED: ranking.people["days_since"].to_numpy() > LAPSED_DAYS,
        Segment.ONE_TIME: orders == 1,
        Segment.BEST: best,
        Segment.REPEAT: orders > 1,
    }
    place = np.select(list(first_match.values()), list(range(len(first_match))))
    members = {segment: place == number for number, segment in enumerate(first_match)}
    return tuple(
        _segment_plan(segment, members[segment], ranking, reasons)
        for segment in Segment
        if members[segment].any()
    )


def _segment_plan(
    segment: Segment, members: NDArray[np.bool_], ranking: Ranking, reasons: NDArray[np.int64]
) -> SegmentPlan:
    chosen = members & (reasons == CHOSEN)
    against = reasons[members & ~chosen]
    return SegmentPlan(
        segment=segment,
        reachable=int(members.sum()),
        chosen=int(chosen.sum()),
        p_without=float(ranking.chances.p_without[members].mean()),
        order_value=float(ranking.stakes.order_value[members].mean()),
        profit=float(ranking.gain[chosen & ~ranking.held].sum()),
        obstacle=OBSTACLES[np.bincount(against).argmax()] if len(against) else None,
    )

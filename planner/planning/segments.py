"""The plan seen by the groups that a shop owner thinks in."""

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.planning.ranking import OBSTACLES, Ranking
from planner.planning.results import LAPSED_DAYS, Segment, SegmentPlan


def best_fifth(rfm_order: Ints) -> Flags:
    best = np.zeros(len(rfm_order), bool)
    best[rfm_order[: -(-len(rfm_order) // 5)]] = True
    return best


def segment_plans(ranking: Ranking, reasons: Ints) -> tuple[SegmentPlan, ...]:
    people = ranking.candidates.people
    orders = people["orders"].to_numpy()
    first_match = {
        Segment.NO_ORDERS: orders == 0,
        Segment.LAPSED: people["days_since"].to_numpy() > LAPSED_DAYS,
        Segment.ONE_TIME: orders == 1,
        Segment.BEST: best_fifth(ranking.candidates.by_rfm),
        Segment.REPEAT: orders > 1,
    }
    place = np.select(list(first_match.values()), list(range(len(first_match))))
    members = {segment: place == number for number, segment in enumerate(first_match)}
    return tuple(
        _segment_plan(segment, members[segment], ranking, reasons)
        for segment in Segment
        if members[segment].any()
    )


def _segment_plan(segment: Segment, members: Flags, ranking: Ranking, reasons: Ints) -> SegmentPlan:
    choice = ranking.choice
    against = reasons[members & ~choice.chosen]
    return SegmentPlan(
        segment=segment,
        reachable=int(members.sum()),
        chosen=int((members & choice.chosen).sum()),
        p_without=float(ranking.p_without[members].mean()),
        order_value=float(ranking.order_value[members].mean()),
        profit=float(ranking.gain[members & choice.contacted].sum()),
        obstacle=OBSTACLES[np.bincount(against).argmax()] if len(against) else None,
    )

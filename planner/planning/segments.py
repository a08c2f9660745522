"""The plan seen by the groups that a shop owner thinks in."""

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.domain.segments import SEGMENTS
from planner.planning.ranking import REASONS, Ranking
from planner.planning.results import SegmentPlan


def best_fifth(rfm_order: Ints) -> Flags:
    best = np.zeros(len(rfm_order), bool)
    best[rfm_order[: -(-len(rfm_order) // 5)]] = True
    return best


def segment_plans(ranking: Ranking, reasons: Ints) -> tuple[SegmentPlan, ...]:
    place = ranking.candidates.people["segment"].to_numpy()
    members = {segment: place == number for number, segment in enumerate(SEGMENTS)}
    return tuple(
        _segment_plan(segment, among, ranking, reasons)
        for segment, among in members.items()
        if among.any()
    )


def _segment_plan(segment: str, members: Flags, ranking: Ranking, reasons: Ints) -> SegmentPlan:
    choice = ranking.choice
    against = reasons[members & ~choice.chosen]
    return SegmentPlan(
        segment=segment,
        reachable=int(members.sum()),
        chosen=int((members & choice.chosen).sum()),
        p_without=float(ranking.p_without[members].mean()),
        order_value=float(ranking.order_value[members].mean()),
        profit=float(ranking.gain[members & choice.contacted].sum()),
        reason=REASONS[np.bincount(against).argmax()] if len(against) else None,
    )

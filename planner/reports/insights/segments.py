"""Segments in words and tables."""

from collections.abc import Callable, Iterator, Sequence

from planner.common.figures import Money, count, counted, day, month, percent, rounded_percent
from planner.domain.segments import SEGMENTS
from planner.insights.segments import standing
from planner.insights.segments.results import (
    FEWEST_BUYERS,
    YEAR,
    Cohort,
    Reach,
    Segmentation,
    Slice,
)
from planner.reports.exhibits import Cell, Exhibit, Grid, KeyFigure, KeyFigures, Remarks, Verdict

_MOST_PERIODS = 8
_MOST_TIERS_IN_REPORT = 4


def exhibits(found: Segmentation, money: Money, notices: Sequence[str] = ()) -> list[Exhibit]:
    if found.buyers < FEWEST_BUYERS:
        own = [_tiers(found, money)] if found.tiers else []
        return [Verdict(verdict(found, money), tuple(notices)), *own]
    parts = [
        Verdict(verdict(found, money), (*notices, *warnings(found))),
        _key_figures(found, money),
        found.tiers and _tiers(found, money),
        found.segments and _segments(found, money),
        found.heat and _heat(found.heat),
        found.groups and _groups(found, money),
        _risks(found, money),
        found.retention.cohorts and _retention(found),
        Remarks("How to read this", tuple(_remarks(found))),
    ]
    return [part for part in parts if isinstance(part, Exhibit)]


def verdict(found: Segmentation, money: Money) -> str:
    when = day(found.as_of)
    if not found.buyers:
        return f"No known customer had ordered by {when}. Import orders that name the customer."
    if found.buyers < FEWEST_BUYERS:
        return (
            f"Only {counted(found.buyers, 'customer')} had ordered by {when}. "
            f"Segments need at least {FEWEST_BUYERS}."
        )
    if not found.slipping:
        return f"As of {when}, none of your most valuable customers is slipping away."
    slipping = found.slipping
    who = counted(slipping.customers, "valuable customer is", "valuable customers are")
    return (
        f"As of {when}, {who} slipping away, with {money.whole(slipping.sales)} of sales in the "
        "last twelve months. Plan for the audience “Valuable and slipping” to see whether a "
        "contact would pay."
    )


def warnings(found: Segmentation) -> tuple[str, ...]:
    if not 0 < found.history_days < YEAR:
        return ()
    return (
        f"Your orders cover only {counted(found.history_days, 'day')}, so twelve-month value and "
        "flight risk reach further ahead than your history can check.",
    )


def campaign_exhibits(tiers: Sequence[Reach], money: Money) -> list[Exhibit]:
    shown, rest = [*tiers[:_MOST_TIERS_IN_REPORT]], tiers[_MOST_TIERS_IN_REPORT:]
    if rest:
        shown.append(Reach("all others", sum(r.contacts for r in rest), sum(r.gain for r in rest)))
    rows = tuple(
        (
            reach.name or "none",
            count(reach.contacts),
            money.whole(reach.gain),
            money.exact(reach.gain / reach.contacts),
        )
        for reach in shown
    )
    header = ("Tier", "Contacts", "Expected extra profit", "Per contact")
    note = "The plan's forecast, before set-up costs."
    return [Grid("Contacts by tier", (header, *rows), note)] if rows else []


def _key_figures(found: Segmentation, money: Money) -> KeyFigures:
    figures = [KeyFigure("Have ordered", count(found.buyers), "customers")]
    if outlook := found.outlook:
        span = f"80% range {count(outlook.buyers_low)} to {count(outlook.buyers_high)}"
        figures += [
            KeyFigure("Will order in 12 months", count(outlook.buyers), span),
            KeyFigure("Twelve-month value", money.whole(outlook.sales), "forecast sales"),
        ]
    return KeyFigures(tuple(figures))


def _worth(kind: str, slices: Sequence[Slice], money: Money) -> list[tuple[str, ...]]:
    return [
        (kind, "Customers", "Last 12 months", "Next 12 months", "Next, each"),
        *(
            (
                each.name,
                count(each.customers),
                money.whole(each.sales),
                money.whole(each.year_value),
                money.whole(each.year_value / each.customers),
            )
            for each in slices
        ),
    ]


def _tiers(found: Segmentation, money: Money) -> Grid:
    note = (
        f"Your own, from the column “{found.tier_attribute}”, with their past and forecast sales."
        if found.tier_attribute
        else f"Gold is the top {percent(standing.GOLD_SHARE)} of buyers by the last twelve months' "
        f"sales, silver the next {percent(standing.SILVER_SHARE)}, and bronze the rest."
    )
    return Grid("Tiers", tuple(_worth("Tier", found.tiers, money)), note, spare=(4,))


def _segments(found: Segmentation, money: Money) -> Grid:
    rows = [
        (s.name, SEGMENTS[s.name], count(s.customers), money.whole(s.year_value))
        for s in found.segments
    ]
    note = (
        "Buyers are scored from 1 to 5 against each other on how recently, how often and how much "
        "they bought; equal values get equal scores."
    )
    header = ("Segment", "Who they are", "Customers", "Next 12 months")
    return Grid("RFM segments", (header, *rows), note, "<<", spare=(1,))


def _shaded(value: float, most: float, text: Callable[[float], str]) -> Cell:
    return Cell(text(value), heat=value and value / most)


def _heat(heat: Sequence[Sequence[int]]) -> Grid:
    most = max(map(max, heat))
    ends = {5: "5 latest", 1: "1 longest ago"}
    rows: list[tuple[str | Cell, ...]] = [
        (ends.get(score, str(score)), *(_shaded(n, most, count) for n in heat[score - 1]))
        for score in range(5, 0, -1)
    ]
    header = ("Last order", "Rarely 1", "2", "3", "4", "Often 5")
    note = "Customers by recency and frequency score. The stronger the shade, the more there are."
    if not all(map(any, (*heat, *zip(*heat, strict=True)))):
        note += " A score goes unused where many customers tie, since they share one."
    return Grid("RFM heat map", (header, *rows), note)


def _groups(found: Segmentation, money: Money) -> Grid:
    rows = [
        (
            g.name,
            count(g.customers),
            count(g.orders),
            money.whole(g.order_value),
            count(g.days_since),
        )
        for g in found.groups
    ]
    note = (
        "Buyers who behave alike, named for what sets them apart, with a typical member's figures."
    )
    if not found.distinct_groups:
        note += " The groups blend into each other, so their edges are a convenience."
    header = ("Group", "Customers", "Orders", "Each", "Days since")
    return Grid("Behavioural groups", (header, *rows), note, spare=(4, 3))


def _risks(found: Segmentation, money: Money) -> Grid:
    note = (
        f"The forecast chance of no order in twelve months: high from "
        f"{percent(standing.HIGH_FROM)}, medium from {percent(standing.MEDIUM_FROM)} or when a "
        "repeat buyer is overdue."
    )
    return Grid("Flight risk", tuple(_worth("Risk", found.risks, money)), note, spare=(4,))


def _retention(found: Segmentation) -> Grid:
    cohorts, monthly = found.retention.cohorts, found.retention.months == 1
    ages = min(max(len(cohort.returned) for cohort in cohorts), _MOST_PERIODS)
    most = max(max(cohort.returned[:ages]) for cohort in cohorts)

    def row(cohort: Cohort) -> tuple[str | Cell, ...]:
        start = cohort.start
        name = month(start) if monthly else f"Q{(start.month + 2) // 3} {start.year}"
        cells = [_shaded(share, most, rounded_percent) for share in cohort.returned[:ages]]
        return name, count(cohort.customers), *cells, *[""] * (ages - len(cells))

    period = "month" if monthly else "quarter"
    note = (
        f"Of those who first ordered in a {period}, the share who ordered in each later {period} "
        "that has ended. Customers from before your first imported order count as new."
    )
    header = ("Cohort", "New", *(f"+{age + 1}" for age in range(ages)))
    spare = tuple(range(ages + 1, 3, -1))
    return Grid("Cohort retention", (header, *map(row, cohorts)), note, spare=spare)


def _remarks(found: Segmentation) -> Iterator[str]:
    yield (
        f"Valuable and slipping: in the top {percent(standing.VALUABLE_SHARE)} by all their "
        "spending, and overdue, which is silent for over twice their usual gap and at least "
        f"{standing.LEAST_SILENCE} days. After a year of silence they count as gone."
    )
    yield (
        "Twelve-month value is the order model's forecast of sales to today's customers. It is "
        "neither profit nor what a campaign would add."
    )
    if found.outlook and (past := found.outlook.backtest) and past.sales > 0:
        miss = past.forecast_sales / past.sales - 1
        yield (
            f"Made on {day(past.cutoff)}, its forecast for the next {past.days} days' sales would "
            f"have been {percent(round(abs(miss), 2))} too "
            f"{'high' if miss > 0 else 'low'}."
        )
    if not found.tiers:
        yield "There are no tiers: the last twelve months' sales set nobody apart."
    if not found.segments:
        yield "There are no RFM segments: your buyers are alike on all three measures."
    if not found.groups:
        yield "There are no behavioural groups: your buyers are too few, or too alike."
    if not found.retention.cohorts:
        yield "There are no cohorts yet: they need a full month after that of a first order."

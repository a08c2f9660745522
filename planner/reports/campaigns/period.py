"""The results of a period's campaigns in words, tables and charts."""

from collections.abc import Iterator, Sequence
from datetime import date

from planner.common.figures import Money, count, counted, day
from planner.common.phrases import NOTHING
from planner.measuring.campaign.results import Finding, Period, Result
from planner.reports.campaigns.result import ResultWording, interval_bar
from planner.reports.exhibits import Bars, Exhibit, Grid, KeyFigure, KeyFigures, Report, Verdict

_ANSWERS = {
    Finding.PAID: "It paid",
    Finding.LOST: "It lost money",
    Finding.UNCLEAR: "Cannot tell yet whether it paid",
}
_COLUMNS = ("Campaign", "Verdict", "Delivered", "Cost", "Forecast", "Profit", "95% interval")


def dates(period: Period) -> str:
    ends = [
        f"{word} {day(end)}" for word, end in (("from", period.first), ("to", period.last)) if end
    ]
    return " ".join(["Campaigns delivered", *ends]) if ends else "All launched campaigns"


def report(period: Period, money: Money, notices: Sequence[str]) -> Report:
    status, shown = f"Measured {day(date.today())}", exhibits(period, money, tuple(notices))
    return Report("What the campaigns earned", "Results", status, shown, money, dates(period))


def exhibits(period: Period, money: Money, notices: tuple[str, ...] = ()) -> list[Exhibit]:
    if not period.results:
        return [Verdict("No launched campaign was delivered in this period.", notices)]
    table = Grid(
        "Every campaign",
        (_COLUMNS, *(_row(result, money) for result in period.results)),
        alignment="<<",
        spare=(3, 2, 6),
    )
    profit, done = period.profit, period.measured
    if profit is None:
        unknown = "Cannot tell yet: none of these campaigns has a finished test."
        return [Verdict(unknown, notices), table]
    span = money.span(profit.low, profit.high)
    answer = (
        f"{_ANSWERS[period.verdict]} on the whole: about {money.whole(profit.value)} of extra "
        f"profit (95% interval: {span}) from {counted(len(done), 'measured campaign')}."
    )
    forecast = sum(result.expected.profit.value for result in done)
    contacts = sum(result.effects.overall.contacts for result in done)
    cost = sum(result.effects.overall.cost for result in done)
    naive = sum(result.effects.naive_profit for result in done)
    totals = (
        KeyFigure("Extra profit", money.whole(profit.value), span),
        KeyFigure("Forecast", money.whole(forecast), "at their launches"),
        KeyFigure("Cash cost", money.whole(cost), f"{count(contacts)} contacts"),
        KeyFigure("If all sales counted", money.whole(naive), "not all were extra"),
    )
    bars = tuple(interval_bar(result.campaign, result.profit, money) for result in done)
    return [
        Verdict(answer, (*_warnings(period, money), *notices)),
        KeyFigures(totals),
        table,
        Bars("Extra profit", bars, "Each with its 95% interval."),
    ]


def _row(result: Result, money: Money) -> tuple[str, ...]:
    words = ResultWording(result, money)
    return (
        result.campaign,
        result.verdict.value,
        day(result.window.first),
        money.whole(result.effects.overall.cost),
        money.whole(result.expected.profit.value),
        words.amount(result.profit) if result.final else NOTHING,
        words.span(result.profit) if result.final else NOTHING,
    )


def _warnings(period: Period, money: Money) -> Iterator[str]:
    if rest := [result for result in period.results if not result.final]:
        cost = money.whole(sum(result.effects.overall.cost for result in rest))
        yield (
            f"The totals leave out {counted(len(rest), 'campaign')} with no finished test, which "
            f"cost {cost}."
        )
    if any(result.overlaps for result in period.measured):
        yield "Some campaigns reached the same people on the same days, so their sum is rough."
    if any(
        round(r.effects.assumed_discounts, 2) or r.effects.assumed_values or r.responses_assumed
        for r in period.measured
    ):
        yield "Assumed: some discounts or amounts, which the records do not show."

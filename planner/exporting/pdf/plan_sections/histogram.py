"""How likely each extra profit is."""

from itertools import pairwise

from planner.common.figures import Money, chance
from planner.exporting.pdf import theme
from planner.exporting.pdf.callouts import Point
from planner.exporting.pdf.chart import Axis, Chart, Plot, padded
from planner.exporting.pdf.layout import Block, Stack
from planner.exporting.pdf.text import heading
from planner.planning.results import Forecast

# Heights, as multiples of the tallest bar.
_RANGE_LINE, _TOP = 1.12, 1.45
_ONE_BAR = 0.85


def histogram(forecast: Forecast, money: Money) -> Block:
    plan, spread = forecast.earnings, forecast.spread
    tallest = max(spread.shares, default=1)
    if tallest > _ONE_BAR:
        note = "Nearly all results are much the same, so there is no chart. The rest are rare."
        return heading("What it may earn", note)
    ends = [*spread.edges, plan.profit_low, plan.profit_high]
    x = Axis(*padded(ends, 0.04, 0.04), money.short, "Extra profit")
    y = Axis(0, _TOP, None)
    bars = [
        (left, right - 0.12 * (right - left), share / tallest)
        for (left, right), share in zip(pairwise(spread.edges), spread.shares, strict=True)
    ]

    def paint(plot: Plot) -> None:
        if min(ends) < 0:
            plot.shade((x.low, 0), (0, _TOP), theme.LOSS_WASH)
        for left, right, height in bars:
            if left < 0:
                plot.bar(left, min(right, 0), height, theme.LOSS_SOFT)
            if right > 0:
                plot.bar(max(left, 0), right, height, theme.TEAL_SOFT)
        plot.axes()
        expected, colour = (plan.profit, _RANGE_LINE), theme.tone(plan.profit)
        plot.line([(plan.profit, 0), expected], colour, 0.7, dashed=True)
        plot.line([(plan.profit_low, _RANGE_LINE), (plan.profit_high, _RANGE_LINE)], colour, 1.2)
        for end in (plan.profit_low, plan.profit_high):
            plot.line([(end, _RANGE_LINE - 0.03), (end, _RANGE_LINE + 0.03)], colour, 1.2)
        plot.dot(expected, colour, 4.4)
        if plan.chance_of_loss and min(ends) < 0:
            plot.label((x.low, _TOP), theme.LOSS, f"Chance of loss: {chance(plan.chance_of_loss)}")
        span = f"80% range {money.span(plan.profit_low, plan.profit_high)}"
        plot.label(expected, colour, f"Expected: {money.whole(plan.profit)}", span)
        if peak := _idle_peak(forecast, bars):
            plot.label(peak, theme.MUTED, "If it has no effect")

    note = (
        "The taller the bar, the likelier that result. The bars allow for luck, for error in the "
        "forecast, and for a contact that does more than assumed, or less, or nothing."
    )
    return Stack(heading("What it may earn", note), Chart(x, y, paint, least=160, give=200))


def _idle_peak(forecast: Forecast, bars: list[tuple[float, float, float]]) -> Point | None:
    """The campaigns that change nothing all earn about the same, and pile up in one odd bar."""
    left, right, height = max(bars, key=lambda bar: bar[2])
    middle = (left + right) / 2
    idle = (case.profit for case in forecast.scenarios if case.odds_ratio == 1)
    return (middle, height) if any(abs(at - middle) < right - left for at in idle) else None

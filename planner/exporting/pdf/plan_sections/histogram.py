"""How likely each extra profit is."""

from itertools import pairwise

from planner.common.figures import Money, chance
from planner.exporting.pdf import theme
from planner.exporting.pdf.chart import Axis, Chart, Plot, padded
from planner.exporting.pdf.layout import Block, Stack
from planner.exporting.pdf.text import heading
from planner.planning.results import Forecast

# Heights, as multiples of the tallest bar.
_RANGE_LINE, _TOP = 1.12, 1.45


def histogram(forecast: Forecast, money: Money) -> Block:
    plan, spread = forecast.earnings, forecast.spread
    tallest = max(spread.shares)
    ends = [*spread.edges, plan.profit_low, plan.profit_high]
    x = Axis(*padded(ends, 0.04, 0.04), money.short, "Extra profit")
    y = Axis(0, _TOP, None)
    bars = [
        (left, right - 0.12 * (right - left), share / tallest)
        for (left, right), share in zip(pairwise(spread.edges), spread.shares, strict=True)
    ]

    def paint(plot: Plot) -> None:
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
        span = f"80% range {money.span(plan.profit_low, plan.profit_high)}"
        plot.label(expected, colour, f"Expected: {money.whole(plan.profit)}", span)
        if losses := [(height, (left + right) / 2) for left, right, height in bars if left < 0]:
            height, middle = max(losses)
            title = f"Chance of loss: {chance(plan.chance_of_loss)}"
            plot.label((min(middle, 0), height), theme.LOSS, title)

    note = (
        "The taller the bar, the likelier that result. The bars allow for luck, for error in the "
        "forecast, and for a contact that does more than assumed, or less, or nothing."
    )
    return Stack(heading("What it may earn", note), Chart(x, y, paint, least=160, give=110))

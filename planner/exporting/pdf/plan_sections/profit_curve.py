"""Extra profit by how far down the ranking the list goes."""

from planner.common.figures import Money, counted, short
from planner.exporting.pdf import theme
from planner.exporting.pdf.chart import Axis, Chart, Plot, padded
from planner.exporting.pdf.layout import Block, Stack
from planner.exporting.pdf.text import heading
from planner.planning.results import Alternative, Baseline, ExclusionReason, Forecast

_MARKED = (Baseline.EVERYONE, Baseline.RFM_FIFTH)


def profit_curve(forecast: Forecast, money: Money) -> Block:
    plan = forecast.earnings
    points = [(point.contacts, point.profit) for point in forecast.curve]
    marked = [other for other in forecast.alternatives if other.name in _MARKED]
    everyone = max([forecast.curve[-1].contacts, *(other.earnings.contacts for other in marked)])
    profits = [profit for _, profit in points] + [other.earnings.profit for other in marked]
    x = Axis(0, 1.02 * max(everyone, 1), short, "Customers contacted, best first", least_step=1)
    headroom = 0.1 if forecast.sends else 0.24
    y = Axis(*padded([*profits, plan.profit_low, plan.profit_high], 0.08, headroom), money.short)

    def paint(plot: Plot) -> None:
        plot.shade((x.low, y.low), (x.high, 0), theme.LOSS_WASH)
        plot.axes()
        plot.line(points, theme.TEAL_SOFT if max(profits) > 0 else theme.LOSS_SOFT, 1.6)
        if chosen := [point for point in points if point[0] <= plan.contacts]:
            plot.line(chosen, theme.tone(plan.profit), 2.2)
        _mark_plan(plot, forecast, money)
        for other in marked:
            if other.earnings.contacts != plan.contacts or other.earnings.profit != plan.profit:
                _mark_alternative(plot, other, money)

    note = "Extra profit as the list grows. RFM is the usual rule: recency, frequency and spend."
    return Stack(heading("How many to contact", note), Chart(x, y, paint, least=150, give=170))


def _mark_plan(plot: Plot, forecast: Forecast, money: Money) -> None:
    plan = forecast.earnings
    point, colour = (plan.contacts, plan.profit), theme.tone(plan.profit)
    if not forecast.sends:
        plot.dot(point, colour, 4.4)
        plot.label(point, colour, f"Send nothing: {money.whole(0)}")
        return
    cap = plot.x.high / 150
    plot.line([(plan.contacts, plan.profit_low), (plan.contacts, plan.profit_high)], colour, 0.9)
    for end in (plan.profit_low, plan.profit_high):
        plot.line([(plan.contacts - cap, end), (plan.contacts + cap, end)], colour, 0.9)
    plot.dot(point, colour, 4.4)
    name = "This plan (everyone)" if plan.contacts == forecast.curve[-1].contacts else "This plan"
    plot.label(
        point,
        colour,
        f"{name}: {money.whole(plan.profit)}",
        _size(forecast),
        f"80% range {money.span(plan.profit_low, plan.profit_high)}",
    )


def _mark_alternative(plot: Plot, other: Alternative, money: Money) -> None:
    earnings = other.earnings
    point = earnings.contacts, earnings.profit
    colour = theme.LOSS if earnings.profit < 0 else theme.MUTED
    plot.dot(point, colour)
    title = f"{other.name}: {money.whole(earnings.profit)}"
    plot.label(point, colour, title, counted(earnings.contacts, "contact"))


def _size(forecast: Forecast) -> str:
    """Without its reason, a plan that stops short of the curve's peak looks like a mistake."""
    contacts = counted(forecast.earnings.contacts, "contact")
    if forecast.stopped_by(ExclusionReason.BUDGET):
        return f"{contacts} (budget used up)"
    return (
        f"{contacts} (the offer's limit)" if forecast.stopped_by(ExclusionReason.CAP) else contacts
    )

"""The range of outcomes, where the profit comes from, and what other lists would earn."""

import math

from planner.common.figures import Money, count, counted, lift, percent
from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Columns, Stack
from planner.exporting.pdf.plan_sections.histogram import histogram
from planner.exporting.pdf.sections import Section, section
from planner.exporting.pdf.table import Column, Row, explained, table
from planner.exporting.pdf.text import LEFT, RIGHT, Line, Text, heading
from planner.exporting.pdf.theme import Style
from planner.planning.results import Baseline, Earnings, Forecast, Scenario
from planner.reports.campaigns.plan import PlanWording, chance_of_loss

_STRONG = theme.BODY.strong()
_ONE_LINE = 22
_MEANINGS = {
    Baseline.NOT_EXPLORING: "with a plain holdout",
    Baseline.EVERYONE: "all who can be contacted",
    Baseline.RFM_FIFTH: "top 20% by the usual rule",
    Baseline.RFM_SAME_COST: "as many as this plan",
}


def outcomes(wording: PlanWording) -> Section:
    forecast, money, plan = wording.forecast, wording.money, wording.forecast.earnings
    if not forecast.sends:
        lede = "Sending nothing costs nothing. The usual lists are shown for comparison."
        return section("If you sent it anyway", lede, _alternatives(forecast, money))
    return section(
        "The range of outcomes",
        f"Expect about {money.whole(plan.profit)}. Eight times in ten, the extra profit would be "
        f"between {money.whole(plan.profit_low)} and {money.whole(plan.profit_high)}.",
        histogram(forecast, money),
        Columns(_scenarios(forecast, money), _sums(forecast, money)),
        Stack(
            heading("Other ways to choose", "With the same offers and a plain holdout."),
            _alternatives(forecast, money),
        ),
    )


def _profit(amount: float, money: Money, style: Style = theme.BODY) -> Block:
    amount = round(amount, 6)
    return Line(money.whole(amount), style.coloured(theme.LOSS) if amount < 0 else style, RIGHT)


def _scenarios(forecast: Forecast, money: Money) -> Block:
    scenarios = [(_named(case, forecast.assumed_lift), case) for case in forecast.scenarios]
    if (
        forecast.break_even_lift is not None
        and forecast.earnings.cost + forecast.earnings.discounts
    ):
        scenarios.append(("Break-even", Scenario(forecast.break_even_lift, 0)))
    rows = []
    for name, case in sorted(scenarios, key=lambda pair: pair[1].odds_ratio):
        style, fill = (_STRONG, theme.TEAL_WASH) if name == "As assumed" else (theme.BODY, None)
        cells = name, lift(case.odds_ratio), _profit(case.profit, money, style)
        rows.append(Row(cells, style, fill))
    return Stack(
        heading(
            "If the lift turns out otherwise",
            "Extra profit at exactly each lift. The forecast is an average over many lifts, so it "
            "can differ from “as assumed”.",
        ),
        table([Column("", 4.2, LEFT), Column("", 2.2), Column("", 3.8)], rows, give=9),
    )


def _named(scenario: Scenario, assumed: float) -> str:
    names = {1: "As assumed", 0: "No effect", 0.5: "Half the effect", 2: "Twice the effect"}
    for times, name in names.items():
        if math.isclose(scenario.odds_ratio, 1 + (assumed - 1) * times):
            return name
    return "Worse still"


def _sums(forecast: Forecast, money: Money) -> Block:
    plan, margin = forecast.earnings, forecast.terms.margin
    steps = (
        ("Extra sales, before discounts", plan.extra_sales),
        (f"Less their cost ({percent(margin)} margin)", plan.extra_sales * (margin - 1)),
        *[("Sponsors' payments", plan.payments)] * bool(plan.payments),
        ("Less discounts", -plan.discounts),
        ("Less contacts and set-up" if forecast.setup else "Less contacts", -plan.cost),
    )
    rows = [Row((name, money.whole(amount))) for name, amount in steps]
    total = Row(("Extra profit", _profit(plan.profit, money, _STRONG)), _STRONG, theme.TEAL_WASH)
    return Stack(
        heading(
            "How the profit adds up",
            f"It counts {_about(plan.extra_orders, 'extra order')}, and leaves out "
            f"{_about(forecast.orders_anyway, 'order')} that would come anyway.",
        ),
        table([Column("", 6.2, LEFT), Column("", 3.8)], [*rows, total], give=9),
    )


def _about(number: float, noun: str) -> str:
    return f"about {counted(round(number), noun)}" if number >= 1 else f"less than one {noun}"


def _alternatives(forecast: Forecast, money: Money) -> Block:
    lists = forecast.earnings, *(other.earnings for other in forecast.alternatives)
    longest = max(len(money.span(each.profit_low, each.profit_high)) for each in lists)

    def span(earnings: Earnings, style: Style) -> Block | str:
        if longest <= _ONE_LINE:
            return money.span(earnings.profit_low, earnings.profit_high)
        ends = money.whole(earnings.profit_low), f"to {money.whole(earnings.profit_high)}"
        return Stack(*(Line(end, style, RIGHT) for end in ends))

    def row(name: Block, earnings: Earnings, style: Style) -> tuple[Block | str, ...]:
        return (
            name,
            count(earnings.contacts),
            money.whole(earnings.cost),
            _profit(earnings.profit, money, style),
            span(earnings, style),
            chance_of_loss(earnings),
        )

    ours = Text("This plan" if forecast.sends else "Send nothing", _STRONG)
    rows = [Row(row(ours, forecast.earnings, _STRONG), _STRONG, theme.TEAL_WASH)]
    for other in forecast.alternatives:
        name = explained(other.name, _MEANINGS[other.name])
        if excess := _excess(other.earnings, forecast):
            name = Stack(name, Text(excess, theme.SMALL.strong().coloured(theme.LOSS)))
        rows.append(Row(row(name, other.earnings, theme.BODY)))
    columns = (
        Column("List", 2.2, LEFT),
        Column("Contacts", 1.1),
        Column("Cost", 1.6),
        Column("Extra profit", 1.7),
        Column("80% range", 2.2),
        Column("Chance of loss", 1.3),
    )
    return table(columns, rows, give=14)


def _excess(earnings: Earnings, forecast: Forecast) -> str:
    budget, caps = forecast.terms.budget, [offer.max_contacts for offer in forecast.sent]
    most = None if None in caps else sum(filter(None, caps))
    if budget is not None and earnings.cost > budget:
        return "Over the budget"
    return "Over the offer's limit" if most is not None and earnings.contacts > most else ""

"""How the plan was made, in a shop owner's words."""

from planner.common.figures import counted, percent
from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Columns, Either, Gap, Rule, Stack, grid
from planner.exporting.pdf.sections import Section, section
from planner.exporting.pdf.text import Text
from planner.planning.effect.lift import EFFECT_DAYS, NO_EFFECT
from planner.planning.results import Evidence, Forecast


def method(forecast: Forecast) -> Section:
    assumed = forecast.evidence is not Evidence.MEASURED and not forecast.terms.prospects
    idle = f"In {percent(NO_EFFECT)} of them the contact has no effect. " * assumed
    steps = {
        "Forecast each customer": _forecasting(forecast),
        "Add the contact's effect": _affecting(forecast),
        "Count only what is extra": (
            "A customer's gain is the margin on the orders that the contact wins, less the cost "
            "of the contact and any discount, including discounts on orders that would have come "
            "anyway."
        ),
        "Choose the list": _choosing(forecast),
        "Work out the range": (
            "The campaign is played out thousands of times, each with its own lift, forecast "
            f"error and luck. {idle}The range holds the middle 80% of results."
        ),
        "Find out if it worked": _measuring(forecast),
    }
    titled = {f"{number}. {title}": steps[title] for number, title in enumerate(steps, 1)}
    layout = _as_grid(titled)
    if forecast.outlook.backtest is None:
        # With no chart on its page, the grid would leave half of it empty.
        layout = Either(layout, _as_rows(titled), give=280)
    return section("How the plan was made", "", layout)


def _as_grid(steps: dict[str, str]) -> Block:
    style = theme.BODY.strong().coloured(theme.TEAL)
    cells = [
        Stack(Rule(), Gap(6), Text(title, style), Gap(2), Text(words))
        for title, words in steps.items()
    ]
    return grid(cells, 3, Gap(12, give=10))


def _as_rows(steps: dict[str, str]) -> Block:
    style, gap = theme.Style(10), Gap(6, give=9)
    rows = (
        Columns(Text(title, style.strong().coloured(theme.TEAL)), Text(words, style), spans=(1, 2))
        for title, words in steps.items()
    )
    return Stack(*(Stack(Rule(), gap, row) for row in rows), between=gap)


def _forecasting(forecast: Forecast) -> str:
    if model := forecast.terms.model:
        return f"The model “{model}”, trained on a past campaign, gives each customer's chances."
    windows = forecast.outlook.own_windows
    adapted = (
        f"then adjusted to {counted(windows, 'earlier period')} of your own"
        if windows
        else "and not adjusted to yours"
    )
    return (
        "Past orders give each customer's chance of ordering within "
        f"{forecast.terms.days} days, and their usual order value. The model was trained on "
        f"simulated shops, {adapted}."
    )


def _affecting(forecast: Forecast) -> str:
    if forecast.terms.prospects:
        return "Prospects cannot buy unless they are contacted, so every order is the campaign's."
    if forecast.evidence is Evidence.MEASURED:
        return (
            "Randomised tests show how a contact changes the odds of ordering. The lift differs "
            "between customers only as far as the tests support it."
        )
    return (
        "A contact is assumed to change the odds of ordering by the lift, for up to "
        f"{EFFECT_DAYS} days. That moves the undecided most. It does little for those who are "
        "sure to order, or very unlikely to."
    )


def _choosing(forecast: Forecast) -> str:
    chosen = (
        "As you asked, all are chosen whether or not they gain"
        if forecast.terms.everyone
        else "All with a gain above zero are chosen"
    )
    if forecast.design.explores:
        chosen = "The surer a contact is to pay, the likelier it is made"
    return (
        f"Customers are ranked by gain. {chosen}, best first, within any budget or limit. "
        "Anyone who has opted out is left off."
    )


def _measuring(forecast: Forecast) -> str:
    if forecast.sends and not forecast.holdout:
        return (
            "Nobody is held out of this plan, so its result cannot be told apart from the orders "
            "that would have come anyway. A holdout would show what it really earned."
        )
    return (
        "Some of the chosen households, drawn at random, get no contact: the holdout. Comparing "
        "their orders with the others' afterwards shows what a campaign really earned."
    )

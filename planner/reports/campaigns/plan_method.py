"""How a plan was made, and how its model did on the shop's own past."""

from planner.common.figures import chance, counted
from planner.planning.effect.lift import EFFECT_DAYS
from planner.planning.results import Evidence, Forecast
from planner.reports.customers.outlook import track_record
from planner.reports.exhibits import Arrangement, Beside, Line, Plot, Remarks, Section, Steps
from planner.scoring.results import Outlook, RankingRecord

_FIFTH = 0.2


def sections(forecast: Forecast) -> list[Section]:
    checked = [] if forecast.terms.model else [_record(forecast.outlook)]
    return [*checked, _method(forecast)]


def _record(outlook: Outlook) -> Section:
    title, (lede, *findings), test = (
        "The model's track record",
        track_record(outlook),
        outlook.backtest,
    )
    if test is None:
        return Section(title, [Remarks("", [" ".join(findings)], Arrangement.CAUTION)], lede)
    gains = Plot(
        "Finding the buyers",
        (
            _gains("This model", test.model),
            _gains("Most recent first", test.recency),
            _gains("RFM", test.rfm),
            Line("At random", ((0, 0), (1, 1))),
        ),
        f"Share of the {counted(test.buyers, 'buyer')} found. Higher is better.",
        axis="Share of customers, best first (the top fifth is shaded)",
        shaded=_FIFTH,
    )
    happened = Remarks("What happened", findings, Arrangement.COLUMNS)
    return Section(title, [Beside([gains, happened], (2, 1))], lede)


def _gains(name: str, ranking: RankingRecord) -> Line:
    steps, found = len(ranking.found) - 1, ranking.found_in_top_fifth
    points = tuple((step / steps, share) for step, share in enumerate(ranking.found))
    return Line(f"{name}: {chance(found)}", points, (_FIFTH, found))


def _method(forecast: Forecast) -> Section:
    idle = "In some, the contact does nothing. " * (
        not (forecast.learnt or forecast.terms.prospects)
    )
    steps = {
        "Forecast each customer": _forecasting(forecast),
        "Add the contact's effect": _affecting(forecast),
        "Count only what is extra": (
            "A customer's gain is the margin on their extra sales, less the contact and all "
            "discounts. Orders that only come sooner are taken off, and later ones are added."
        ),
        "Choose the list": _choosing(forecast),
        "Work out the range": (
            "The campaign is played out thousands of times, each with its own effect, forecast "
            f"error and luck. {idle}The range holds the middle 80% of results."
        ),
        "Find out if it worked": _measuring(forecast),
    }
    return Section("How the plan was made", [Steps(list(steps.items()))])


def _forecasting(forecast: Forecast) -> str:
    if model := forecast.terms.model:
        return f"The model “{model}”, trained on a past campaign, gives each customer's chances."
    return (
        f"Past orders give each customer's chance of ordering in the {forecast.terms.days} days "
        "from delivery, and their usual order value. The model was trained on simulated shops, and "
        "follows your shop's trend and seasons."
    )


def _affecting(forecast: Forecast) -> str:
    if forecast.terms.prospects:
        return "Prospects cannot buy unless they are contacted, so every order is the campaign's."
    if forecast.evidence is Evidence.MEASURED:
        return (
            "Randomised tests show how a contact changes who orders, and how much. That differs "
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

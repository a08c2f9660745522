"""The forecast and its backtest, in a shop owner's words."""

from math import sqrt

from planner.common import figures
from planner.common.figures import Money, counted
from planner.scoring.results import Backtest, Outlook

_FEWEST_BUYERS = 30


def track_record(outlook: Outlook) -> tuple[str, ...]:
    """Two to four short sentences."""
    test = outlook.backtest
    if test is None:
        return (
            "This forecast could not be checked against your own past.",
            f"That takes more than {outlook.days} days of orders, with some earlier customers "
            f"ordering again in the last {outlook.days} days and some not.",
            "Until then, treat it as a rough guide.",
        )
    setting = (
        f"The model was tried on the {test.days} days after {figures.day(test.cutoff)}, "
        "using only earlier orders."
    )
    if min(test.buyers, test.customers - test.buyers) < _FEWEST_BUYERS:
        who = "buyers" if test.buyers < _FEWEST_BUYERS else "customers who did not order"
        return (
            setting,
            _level(test),
            f'There were too few {who} to tell whether it ranks better than "most recent first" '
            "or RFM (recency, frequency, spend).",
        )
    return setting, _level(test), _found(test), _verdict(test)


def _level(test: Backtest) -> str:
    customers = figures.counted(test.customers, "sampled customer" if test.sampled else "customer")
    counts = (
        f"It expected {round(test.forecast_buyers):,} of {customers} to order, "
        f"and {test.buyers:,} did"
    )
    miss = test.forecast_buyers / max(test.buyers, 1) - 1
    if test.buyers < _FEWEST_BUYERS or abs(miss) < 0.1:
        return f"{counts}."
    return f"{counts}: the forecast was {abs(miss):.0%} too {'high' if miss > 0 else 'low'}."


def _found(test: Backtest) -> str:
    return (
        f"Its top fifth of customers held {test.model.found_in_top_fifth:.0%} of the buyers, "
        f'against {test.recency.found_in_top_fifth:.0%} for "most recent first" and '
        f"{test.rfm.found_in_top_fifth:.0%} for RFM (recency, frequency, spend)."
    )


def _verdict(test: Backtest) -> str:
    """Judged on the figures just quoted. A lead within one standard error is a draw."""
    rules = {
        '"most recent first"': test.recency.found_in_top_fifth,
        "RFM": test.rfm.found_in_top_fifth,
    }
    found = test.model.found_in_top_fifth
    doubt = max(sqrt(found * (1 - found) / test.buyers), 0.01)
    ahead = [name for name, share in rules.items() if share - found > doubt]
    behind = [name for name, share in rules.items() if found - share > doubt]
    if ahead:
        return f"So it did worse than {' and '.join(ahead)} that time."
    if len(behind) == len(rules):
        return "So it did better than both."
    if behind:
        (level,) = rules.keys() - behind
        return f"So it did better than {behind[0]}, and about as well as {level}."
    return "So it did about as well as both."


def outlook_sentence(outlook: Outlook, money: Money) -> str:
    return (
        f"With no campaign, about {counted(round(outlook.buyers), 'customer')} (80% range "
        f"{outlook.buyers_low:,.0f} to {outlook.buyers_high:,.0f}) should order in the "
        f"{outlook.days} days after {figures.day(outlook.as_of)}, for about "
        f"{money.whole(outlook.sales)} in sales."
    )

"""Takers in a shop owner's words, the same in the app and on the command line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from planner.common import figures
from planner.common.figures import Money, chance, count, counted, rounded_percent
from planner.insights.product_offers.results import AGAIN_DAYS, ANYWAY, LearnedFrom, Takers
from planner.reports.exhibits import (
    Bar,
    Bars,
    Exhibit,
    Grid,
    KeyFigure,
    KeyFigures,
    Remarks,
    Verdict,
)

if TYPE_CHECKING:
    import pandas as pd

_SHOWN = 10
_FIFTHS = ("Top fifth", "Second", "Third", "Fourth", "Last fifth")
_WEAK = 0.6


def exhibits(takers: Takers, labels: pd.Series[str], money: Money) -> tuple[Exhibit, ...]:
    return (
        _verdict(takers),
        _key_figures(takers, money),
        _fifths(takers),
        _likeliest(takers, labels, money),
        Remarks("How this is known", _how_known(takers)),
    )


def _verdict(takers: Takers) -> Verdict:
    anyway = counted(round(takers.buyers_anyway), "customer")
    ranked = (
        f"Takers are ranked from {counted(takers.past_offers, 'past offer')}."
        if takers.source is LearnedFrom.OFFERS
        else "There are too few past offers to learn from, so takers are ranked as buyers were "
        "in your earlier windows."
    )
    warnings = takers.cautions
    if takers.check is None:
        warnings += ("The history is too short to check the ranking.",)
    elif takers.check.blend < _WEAK:
        warnings += ("In the past this ranking was little better than chance.",)
    return Verdict(
        f"With no offer, about {anyway} should buy {takers.goods} in the {takers.days} days after "
        f"{figures.day(takers.as_of)}. {ranked}",
        warnings,
    )


def _key_figures(takers: Takers, money: Money) -> KeyFigures:
    people = takers.customers
    spend = (people["order_value"] * people["p_without"]).sum() / max(takers.buyers_anyway, 1e-9)
    sure, past = (people["p_without"] >= ANYWAY).sum(), (people["purchases"] > 0).sum()
    return KeyFigures(
        (
            KeyFigure("Bought it in a year", count(past), f"of {count(len(people))} customers"),
            KeyFigure("Would buy anyway", count(sure), "more likely than not"),
            KeyFigure("Spend on it", money.whole(spend), "in one order"),
        )
    )


def _fifths(takers: Takers) -> Bars:
    people, bars = takers.customers, []
    for place, label in enumerate(_FIFTHS):
        fifth = people.iloc[place * len(people) // 5 : (place + 1) * len(people) // 5]
        if len(fifth):
            take, anyway = float(fifth["p_take"].mean()), float(fifth["p_without"].mean())
            beside = f" ({chance(anyway)} buy with no offer)" * (
                takers.source is LearnedFrom.OFFERS
            )
            bars.append(Bar(label, take, chance(take) + beside))
    if takers.source is LearnedFrom.OFFERS:
        note = "The chance of using the offer, if it does as your past ones did."
        return Bars("Who would take it", tuple(bars), note)
    return Bars("Who would buy it", tuple(bars), "The chance of buying it with no offer.")


def _likeliest(takers: Takers, labels: pd.Series[str], money: Money) -> Grid:
    top = takers.customers.head(_SHOWN)
    columns = {"Customer": [figures.printable(labels[key]) for key in top.index]}
    note = "A coupon is wasted on those who buy anyway."
    if takers.source is LearnedFrom.OFFERS:
        columns["Takes it"] = list(map(chance, top["p_take"]))
    columns["Buys anyway"] = list(map(chance, top["p_without"]))
    if "p_again" in top:
        columns["Buys again"] = list(map(chance, top["p_again"]))
        note += f" “Again” is at the usual price, within {AGAIN_DAYS} days of buying it."
    columns["Spend"] = list(map(money.whole, top["order_value"]))
    columns["In a year"] = [counted(int(times), "time") for times in top["purchases"]]
    rows = (tuple(columns), *zip(*columns.values(), strict=True))
    return Grid("The likeliest takers", rows, note, spare=(len(columns) - 1,))


def _how_known(takers: Takers) -> tuple[str, ...]:
    points = [
        "Two views are blended: each customer's own purchases and redemptions, and what similar "
        "customers buy with no offer."
    ]
    if check := takers.check:
        one = "past offer" if takers.source is LearnedFrom.OFFERS else "earlier window"
        who = "taker" if takers.source is LearnedFrom.OFFERS else "buyer"
        points.append(
            f"With each of {counted(check.occasions, one)} left out in turn, a {who} ranked above "
            f"someone else {rounded_percent(check.blend)} of the time "
            f"(own history {rounded_percent(check.own_history)}, "
            f"similar customers {rounded_percent(check.similar_customers)}, a coin 50%)."
        )
    points.append(
        f"The number who buy with no offer may well be off by "
        f"{rounded_percent(takers.level_error)} or so."
    )
    if "p_again" not in takers.customers:
        points.append("Too few bought it long enough ago to tell who would buy it again.")
    points.append(
        "Taking an offer is not an extra sale, nor is the gap between two of these chances. To see "
        f"whom it pays to contact, add an offer on this {takers.goods.kind} and plan with it."
    )
    return tuple(points)

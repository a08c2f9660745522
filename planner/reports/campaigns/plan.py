"""A forecast's advice and key figures, the same in the app, the commands and the PDF."""

from dataclasses import dataclass

from planner.common import figures
from planner.common.figures import Money, chance, count, counted
from planner.planning.results import (
    Earnings,
    Evidence,
    Forecast,
)
from planner.reports.campaigns.exclusions import Exclusions
from planner.reports.exhibits import KeyFigure


def chance_of_loss(earnings: Earnings) -> str:
    """What happened in none or all of the simulated campaigns is still no certainty."""
    return chance(min(max(earnings.chance_of_loss, 1e-4 if earnings.cost else 0), 1 - 1e-4))


@dataclass(frozen=True)
class PlanWording:
    forecast: Forecast
    money: Money

    def recommendation(self) -> str:
        forecast, earnings = self.forecast, self.forecast.earnings
        if not forecast.sends:
            return f"Do not send: {Exclusions(forecast, self.money).why_not_send()}"
        first, *others = forecast.sent
        what = f"{len(forecast.sent)} offers" if others else f"“{first.name}”"
        action = f"{what} to {counted(earnings.contacts, 'customer')}"
        loss = self.money.whole(-earnings.profit)
        if earnings.profit <= 0 and forecast.terms.everyone:
            return (
                f"Sending {action} is expected to lose about {loss}. Choose by profit instead of "
                "everyone."
            )
        if earnings.profit <= 0:
            return f"No list is expected to pay. A trial of {action} would cost about {loss}."
        send = f"Send {action} for about {self.money.whole(earnings.profit)} of extra profit."
        if earnings.chance_of_loss > 0.5:
            return f"{send} It is a gamble: a loss is likelier than not."
        return send

    def key_figures(self) -> tuple[KeyFigure, ...]:
        """Extra profit, contacts, cost, discounts, chance of loss and break-even lift."""
        forecast, earnings, money = self.forecast, self.forecast.earnings, self.money
        lift = forecast.break_even_lift
        return (
            KeyFigure(
                "Extra profit",
                money.whole(earnings.profit),
                f"80% range {money.span(earnings.profit_low, earnings.profit_high)}"
                if forecast.sends
                else "nothing is sent",
            ),
            KeyFigure(
                "Contacts",
                count(earnings.contacts),
                f"{count(forecast.holdout)} more held out" if forecast.holdout else "no holdout",
            ),
            KeyFigure(
                "Cost",
                money.exact(earnings.cost),
                "no budget set"
                if forecast.terms.budget is None
                else f"budget {money.whole(forecast.terms.budget)}",
            ),
            KeyFigure("Discounts", money.whole(earnings.discounts), self._deals()),
            KeyFigure(
                "Chance of loss",
                chance_of_loss(earnings),
                "if sent as planned" if forecast.sends else "nothing is risked",
            ),
            KeyFigure(
                "Break-even lift",
                "none" if lift is None else figures.lift(lift),
                self._lift_note(),
            ),
        )

    def _deals(self) -> str:
        giving = [offer for offer in self.forecast.sent if offer.has_discount]
        if len(giving) > 1:
            return f"on {len(giving)} offers"
        return giving[0].deal(self.money) if giving else "no discount"

    def _lift_note(self) -> str:
        if self.forecast.terms.prospects:
            return "every order is extra"
        known = "expected" if self.forecast.evidence is Evidence.MEASURED else "assumed"
        return f"{figures.lift(self.forecast.assumed_lift)} is {known}"

    def comparison(self) -> tuple[tuple[str, ...], ...]:
        """This plan beside the usual ways to choose. The first row is the header."""
        forecast, money = self.forecast, self.money
        lists = {"This plan": forecast.earnings} | {
            other.name.value: other.earnings for other in forecast.alternatives
        }
        return (
            ("List", "Contacts", "Cost", "Discounts", "Extra profit", "Chance of loss"),
            *(
                (
                    name,
                    count(earnings.contacts),
                    money.whole(earnings.cost),
                    money.whole(earnings.discounts),
                    money.whole(earnings.profit),
                    chance_of_loss(earnings),
                )
                for name, earnings in lists.items()
            ),
        )

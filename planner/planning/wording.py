"""A forecast in a shop owner's words, the same in the app, the commands and the PDF."""

from dataclasses import dataclass

from planner.common import figures
from planner.common.channel import Channel
from planner.common.exhibits import KeyFigure
from planner.common.figures import Money, chance, counted, percent
from planner.planning.offer import Offer
from planner.planning.results import (
    LAPSED_DAYS,
    Earnings,
    Evidence,
    Forecast,
    Obstacle,
    Segment,
    SegmentPlan,
)

SEGMENT_MEANINGS = {
    Segment.BEST: "recent repeat buyers in the top fifth by recency, orders and spend (RFM)",
    Segment.REPEAT: f"two orders or more, the last within {LAPSED_DAYS} days",
    Segment.ONE_TIME: f"a single order, within {LAPSED_DAYS} days",
    Segment.LAPSED: f"no order for over {LAPSED_DAYS} days",
    Segment.NO_ORDERS: "on the customer list, with no order on record",
}
# The groups that an owner expects to find on a list.
_EXPECTED = {
    Segment.BEST: str(Segment.BEST),
    Segment.LAPSED: f"{Segment.LAPSED} ({SEGMENT_MEANINGS[Segment.LAPSED]})",
}

_DETAILS = {
    Channel.MAIL: "postal address",
    Channel.EMAIL: "e-mail address",
    Channel.SMS: "phone number",
    Channel.PHONE: "phone number",
    Channel.OTHER: "id",
}

_ROOM = 300
"""The characters that a page has for the offers' costs and rewards."""


def chance_of_loss(earnings: Earnings) -> str:
    """What happened in none or all of the simulated campaigns is still no certainty."""
    return chance(min(max(earnings.chance_of_loss, 1e-4 if earnings.cost else 0), 1 - 1e-4))


@dataclass(frozen=True)
class Wording:
    forecast: Forecast
    money: Money

    def recommendation(self) -> str:
        forecast, earnings = self.forecast, self.forecast.earnings
        if not forecast.sends:
            return f"Do not send: {self._why_not()}"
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
                f"{earnings.contacts:,}",
                f"{forecast.holdout:,} more held out" if forecast.holdout else "no holdout",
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

    def channels(self) -> str:
        return " or ".join(dict.fromkeys(offer.channel.label for offer in self.forecast.offers))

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
                    f"{earnings.contacts:,}",
                    money.whole(earnings.cost),
                    money.whole(earnings.discounts),
                    money.whole(earnings.profit),
                    chance_of_loss(earnings),
                )
                for name, earnings in lists.items()
            ),
        )

    def left_out(self) -> tuple[str, ...]:
        return (
            *(f"{step.customers:,} {step.why}" for step in self.forecast.removed),
            *(f"{p.customers:,} {self.obstacle(p.obstacle)}" for p in self.forecast.left_out),
        )

    def assumptions(self) -> tuple[str, ...]:
        forecast = self.forecast
        plans = dict(zip(forecast.offers, forecast.offer_plans, strict=True))
        keeps = f"The shop keeps {percent(forecast.terms.margin)} of an order's value"
        costs = " ".join(self._costs(offer, plans[offer].contacts) for offer in forecast.sent)
        rewards = " ".join(dict.fromkeys(filter(None, map(self._reward, forecast.sent))))
        if len(forecast.sent) > 1 and len(costs + rewards) > _ROOM:
            costs = "Each offer has its own price and set-up cost."
            rewards = "Rewards go to all who are won over, and to some who would order anyway."
        points = (self.effect(), f"{keeps} before discounts. {costs}", rewards, self.chances())
        return tuple(filter(None, points))

    def _costs(self, offer: Offer, contacts: int) -> str:
        money, alone = self.money, len(self.forecast.sent) == 1
        what = f"A contact by {offer.channel.label}" if alone else f"“{offer.name}”"
        setup = f", plus {money.exact(offer.setup)} to set up" if offer.setup else ""
        return f"{what} costs {money.price(offer.price(contacts))}{setup}."

    def _reward(self, offer: Offer) -> str:
        if offer.payment:
            return f"A sponsor pays {self.money.exact(offer.payment)} for each who orders."
        if not offer.has_discount:
            return ""
        deal = f"the {offer.deal(self.money)}" if len(self.forecast.sent) == 1 else "their reward"
        return (
            f"Everyone won over takes {deal}, and so do {percent(offer.use)} of those who would "
            "have ordered anyway."
        )

    def effect(self) -> str:
        forecast = self.forecast
        if forecast.terms.prospects:
            return "These are prospects, who cannot buy unless contacted, so every order counts."
        change = f"A contact changes the odds of ordering by {figures.lift(forecast.assumed_lift)}"
        if forecast.evidence is Evidence.MEASURED:
            return f"{change} on average (the lift). {self._how_measured()}"
        origin = "your estimate"
        if any(offer.lift is None for offer in forecast.sent):
            origin = "a default drawn from published tests"
        return (
            f"{change} on average (the lift). This is {origin}, not measured in this shop, and "
            "the range allows for no effect at all."
        )

    def _how_measured(self) -> str:
        plans = self.forecast.offer_plans
        weights = [plan.contacts or not self.forecast.sends for plan in plans]
        share = sum(w * p.knowledge.measured for w, p in zip(weights, plans, strict=True))
        share = round(share / sum(weights), 2)
        tests = counted(max(plan.knowledge.tests for plan in plans), "randomised test")
        if share == 1:
            return f"This was measured in {tests}."
        return (
            f"This is now {percent(share)} measured, in {tests}, and {percent(1 - share)} assumed."
        )

    def chances(self) -> str:
        terms = self.forecast.terms
        origin = (
            f"come from the model “{terms.model}”, and hold if this campaign is like its past one"
            if terms.model
            else f"over {terms.days} days come from orders up to "
            f"{figures.day(self.forecast.outlook.as_of)}"
        )
        value = f" An order is worth {self.money.exact(terms.order_value or 0)}."
        anyway = " Orders that would come anyway are not counted as profit."
        return (
            f"Chances of ordering {origin}."
            + value * bool(terms.order_value)
            + anyway * (not terms.prospects)
            + self._goods()
        )

    def _goods(self) -> str:
        forecast = self.forecast
        plans = zip(forecast.offers, forecast.offer_plans, strict=True)
        known = {o.goods: plan.knowledge for o, plan in plans if o.goods and o in forecast.sent}
        if not known:
            return ""
        what = next(iter(known)) if len(known) == 1 else "certain goods"
        past = max(each.past_offers for each in known.values())
        moved = f"leans to likely takers, going by {past} past offers" if past else "is even"
        cautions = dict.fromkeys(text for each in known.values() for text in each.cautions)
        rests = (
            f" An offer on {what} counts only those goods, and takes them to displace no other "
            f"sale. Its lift is assumed, and {moved}."
        )
        return " ".join([rests, *cautions])

    def obstacle(self, obstacle: Obstacle) -> str:
        """Follows a number of customers."""
        channels = dict.fromkeys(offer.channel for offer in self.forecast.offers)
        details = " or ".join(dict.fromkeys(_DETAILS[channel] for channel in channels))
        shared = "home" if Channel.MAIL in channels else details
        return {
            Obstacle.OPTED_OUT: "opted out",
            Obstacle.NO_DETAILS: f"with no usable {details}",
            Obstacle.NO_CONSENT: f"with no consent to {self.channels()}",
            Obstacle.UNKNOWN: "with none of the columns that the model needs",
            Obstacle.SHARED: f"sharing their {shared} with someone who ranks higher",
            Obstacle.UNLIKELY: "whose extra orders would not pay for the contact",
            Obstacle.DISCOUNT: "whose extra orders would not also pay for the discount",
            Obstacle.SETUP: "whose gains do not cover the set-up cost",
            Obstacle.MINIMUM: "too few to pay for the minimum run",
            Obstacle.BUDGET: "beyond the budget",
            Obstacle.CAP: "beyond the offer's limit on contacts",
        }[obstacle]

    def omissions(self) -> tuple[str, ...]:
        """Why many of the best customers, or of the lapsed, are not on the list."""
        return tuple(
            f"{_EXPECTED[part.segment]}: {part.reachable - part.chosen:,} of {part.reachable:,} "
            f"are left out, mostly because {self._because(part)}."
            for part in self.forecast.segments
            if part.segment in _EXPECTED and part.chosen < 0.9 * part.reachable
        )

    def _because(self, part: SegmentPlan) -> str:
        match part.obstacle:
            case Obstacle.DISCOUNT:
                return "too much of the discount would go to orders that come anyway"
            case Obstacle.BUDGET:
                return "the budget runs out first"
            case Obstacle.CAP:
                return "the offer's limit on contacts is reached first"
            case Obstacle.SETUP | Obstacle.MINIMUM:
                return "the gains do not cover the fixed costs"
        if part.p_without > 0.6:
            return f"they will order anyway (a {chance(part.p_without)} chance), so little is won"
        return (
            f"too few are won over, from a {chance(part.p_without)} chance of ordering, to repay "
            f"{self._cheapest()} a contact"
        )

    def _why_not(self) -> str:
        forecast, money = self.forecast, self.money
        if not forecast.customers:
            return "there are no customers yet. Import orders first."
        if not forecast.reachable:
            return self._nobody_reachable()
        if forecast.stopped_by(Obstacle.SETUP):
            setup = money.exact(min(filter(None, (o.setup for o in forecast.offers)), default=0))
            return f"the contacts worth making would not repay {setup} of set-up."
        if forecast.stopped_by(Obstacle.MINIMUM):
            return "too few contacts are worth making to pay for the minimum run."
        if forecast.stopped_by(Obstacle.BUDGET):
            return "the budget does not cover the set-up and the smallest run."
        if forecast.stopped_by(Obstacle.CAP):
            return "the offer allows no contacts."
        newcomers = all(part.segment is Segment.NO_ORDERS for part in forecast.segments)
        if newcomers and not forecast.terms.model:
            return (
                "nobody who can be contacted has ordered yet, so no gain can be expected. Import "
                "orders, or plan by a trained model."
            )
        if forecast.stopped_by(Obstacle.DISCOUNT):
            return "the discount and the contact cost more than the extra orders would earn."
        return f"nobody's extra orders would repay the {self._cheapest()} a contact costs."

    def _cheapest(self) -> str:
        return self.money.price(min(offer.cost for offer in self.forecast.sent))

    def _nobody_reachable(self) -> str:
        forecast = self.forecast
        who = ", ".join(self.left_out())
        cause = f"nobody can be contacted by {self.channels()} ({who})."
        if forecast.stopped_by(Obstacle.NO_DETAILS):
            return (
                f"{cause} Import their details, or send the offer by another system (the channel "
                "“other”) to get a list of ids."
            )
        return cause

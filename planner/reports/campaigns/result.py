"""A campaign's result in words, tables and charts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from planner.common.figures import Money, chance, count, counted, day, percent
from planner.common.phrases import NOTHING, with_minus
from planner.measuring.campaign.results import Finding, Part, Result, SalesSource
from planner.measuring.estimate import Estimate
from planner.reports.exhibits import (
    Bar,
    Bars,
    Exhibit,
    Grid,
    KeyFigure,
    KeyFigures,
    Remarks,
    Report,
    Section,
    Verdict,
)

_LEAKED = 0.2
"""A holdout that buys less than this, against the contacted, suggests a list of code users."""


@dataclass(frozen=True)
class ResultWording:
    result: Result
    money: Money

    def exhibits(self) -> list[Exhibit]:
        return [*self.summary(), *self.details()]

    def report(self, notices: Sequence[str], plan: Report) -> Report:
        """Followed by the plan that it is held against."""
        effects = self.result.effects
        return Report(
            title=self.result.campaign,
            kind="Campaign result",
            status=f"Measured {day(date.today())}",
            exhibits=[*self.summary(notices), Section("The result in detail", self.details())],
            money=self.money,
            subject=", ".join(offer.name for offer in effects.offers),
            facts=(
                self.dates(),
                counted(effects.overall.contacts, "contact"),
                f"{count(effects.overall.holdout)} held out",
            ),
            appendix=plan,
        )

    def summary(self, notices: Sequence[str] = ()) -> list[Exhibit]:
        """Stands alone."""
        answer = Verdict(
            self.verdict(), (*self.warnings(), *notices), self.result.verdict is Finding.LOST
        )
        if not self.result.begun:
            return [answer]
        return [answer, self._key_figures(), self._profits(), self._against_plan()]

    def details(self) -> list[Exhibit]:
        result, effects = self.result, self.result.effects
        if not result.begun:
            return []
        parts: list[Exhibit] = []
        if len(effects.offers) > 1:
            parts.append(self._parts("By offer", "Offer", effects.offers))
        if result.profit and len(effects.tiers) > 1:
            by = f"“{result.tiered_by}” at launch" if result.tiered_by else "forecast sales"
            parts.append(self._parts("By tier", "Tier", effects.tiers, f"By {by}."))
        return [*parts, Remarks("How it was measured", tuple(self._method()))]

    def dates(self) -> str:
        return f"{day(self.result.window.first)} to {day(self.result.window.last)}"

    def verdict(self) -> str:
        result, profit, money = self.result, self.result.profit, self.money
        if not result.begun:
            return (
                f"Cannot tell yet: no imported order reaches into its window, {self.dates()}. "
                "Import newer orders, or a list of responders."
            )
        if profit is None:
            return f"Cannot tell yet: {self._why_unmeasured()}"
        sure = "" if profit.low == profit.high else f" (95% interval: {self.span(profit)})"
        if not result.final:
            return (
                f"Cannot tell yet: the window is unfinished. Extra profit so far is about "
                f"{money.whole(profit.value)}{sure}, with all of the cost counted."
            )
        about = "about " * bool(sure)
        if result.verdict is Finding.PAID:
            return f"It paid: {about}{money.whole(profit.value)} of extra profit{sure}."
        if result.verdict is Finding.LOST:
            return f"It lost money: extra profit was {about}{money.whole(profit.value)}{sure}."
        return (
            f"Cannot tell yet whether it paid. Extra profit was {about}{money.whole(profit.value)}"
            f"{sure}. The window is over, so waiting will not narrow that. Another test, or a "
            "larger holdout, would."
        )

    def warnings(self) -> Iterator[str]:
        result, effects, money = self.result, self.result.effects, self.money
        window = result.window
        if result.begun and not window.covered and result.profit:
            records = "Orders cover" if result.source is SalesSource.ORDERS else "The list covers"
            yield (
                f"{records} {window.days_on_record} of the window's {window.days} days. Import "
                f"again after {day(window.last)}, with no days missing."
            )
        for name, shared in result.overlaps:
            yield (
                f"“{name}” contacted {count(shared)} of these people on overlapping days, so this "
                "result is what was added on top of it."
            )
        if round(effects.assumed_discounts, 2):
            yield (
                f"Assumed: discounts and rewards of about {money.whole(effects.assumed_discounts)}"
                ", which the records do not show, are taken off."
            )
        if effects.assumed_values:
            yield "Assumed: responders with no amount spent their forecast order value."
        if result.responses_assumed and result.begun:
            yield (
                "Assumed: the sponsor pays for every contacted customer who ordered. Import its "
                "list of responders for the true figure."
            )
        rate = effects.held_out_rate
        if (
            result.source is SalesSource.RESPONDERS
            and rate is not None
            and rate < _LEAKED * effects.contacted_rate
        ):
            yield (
                "Hardly anybody held out is on the list. If it names only those who used the "
                "code, this overstates the profit: import it again as redeemers only."
            )
        if effects.profit_with_outsized is not None:
            yield (
                f"{counted(effects.outsized, 'household')} spent far more than all others, and "
                "only as much as the next largest is counted. At face value, extra profit would "
                f"be {money.whole(effects.profit_with_outsized)}."
            )

    def span(self, estimate: Estimate | None) -> str:
        return self.money.span(estimate.low, estimate.high) if estimate else NOTHING

    def amount(self, estimate: Estimate | None) -> str:
        return self.money.whole(estimate.value) if estimate else NOTHING

    def _why_unmeasured(self) -> str:
        if self.result.source is SalesSource.REDEEMERS:
            return (
                "a list of those who used the code does not show who would have bought anyway. "
                "Import the window's orders, or a list of all buyers in both groups."
            )
        few = "too few were" if self.result.effects.overall.holdout else "nobody was"
        return f"{few} held out, so nothing shows what would have been bought anyway."

    def _key_figures(self) -> KeyFigures:
        overall, money = self.result.effects.overall, self.money
        extra = (
            ("Extra profit", overall.profit, self.amount, self.span),
            ("Extra buyers", overall.extra_buyers, _people, _people_span),
            ("Extra sales", overall.extra_sales, self.amount, self.span),
        )
        buyers = counted(overall.buyers, "buyer")
        whose = "redeemers" if self.result.source is SalesSource.REDEEMERS else "recipients"
        return KeyFigures(
            (
                *(KeyFigure(label, one(e), both(e)) for label, e, one, both in extra if e),
                KeyFigure(
                    "Contacted", count(overall.contacts), f"{count(overall.holdout)} held out"
                ),
                KeyFigure("Cash cost", money.whole(overall.cost), "contacts and set-up"),
                KeyFigure(
                    f"Sales by {whose}", money.whole(overall.sales), f"{buyers}, not all extra"
                ),
            )
        )

    def _profits(self) -> Bars:
        result, effects = self.result, self.result.effects
        plan, naive = result.expected.profit, effects.naive_profit
        note = "Crediting all sales by recipients misleads: some would have ordered anyway."
        if effects.held_out_rate is not None:
            note = (
                f"Crediting all sales by recipients misleads: {chance(effects.contacted_rate)} of "
                f"them ordered, and so did {chance(effects.held_out_rate)} of those held out."
            )
        bars = (
            interval_bar("Measured" if result.final else "So far", result.profit, self.money),
            interval_bar("Forecast", plan, self.money),
            Bar("If all sales counted", naive, self.money.whole(naive)),
        )
        return Bars("Profit, three ways", bars, note)

    def _against_plan(self) -> Grid:
        result, overall, money = self.result, self.result.effects.overall, self.money
        plan, buyers = result.expected, overall.extra_buyers
        rows = (
            ("", "Forecast", "Measured" if result.final else "So far", "95% interval"),
            ("Extra buyers", _rounded(plan.extra_buyers), _people(buyers), _people_span(buyers)),
            *(
                (label, money.whole(forecast), self.amount(found), self.span(found))
                for label, forecast, found in (
                    ("Extra sales", plan.extra_sales, overall.extra_sales),
                    ("Extra profit", plan.profit.value, overall.profit),
                )
            ),
        )
        note = f"The plan gave an 80% range of {self.span(plan.profit)} for extra profit."
        if result.final and (profit := result.profit):
            if profit.high < plan.profit.value:
                note += " The result is clearly below its best guess."
            elif profit.low > plan.profit.value:
                note += " The result is clearly above its best guess."
            else:
                note += " The result does not rule out its best guess."
        return Grid("Forecast against actual", rows, note)

    def _parts(self, title: str, kind: str, parts: Sequence[Part], basis: str = "") -> Grid:
        header = ("Contacted", "Held out", "Extra buyers", "Extra sales", "Forecast", "Profit")
        rows = [
            (
                part.name,
                count(part.contacts),
                count(part.holdout),
                _people(part.extra_buyers),
                self.amount(part.extra_sales),
                self.money.whole(part.forecast_profit),
                self.amount(part.profit),
                self.span(part.profit),
            )
            for part in parts
        ]
        note = basis
        if any(part.profit for part in parts):
            note += " Among several groups, one may stand out by chance."
        if not all(part.profit for part in parts):
            note += " A dash means that too few were held out to tell."
        return Grid(
            title, ((kind, *header, "95% interval"), *rows), note.strip(), spare=(4, 2, 3, 5)
        )

    def _method(self) -> Iterator[str]:
        result, effects = self.result, self.result.effects
        if result.source is SalesSource.ORDERS:
            yield f"Every order from {self.dates()} by anyone in a household counts, code or not."
        else:
            yield "Sales are counted from the imported list of responders."
        if effects.held_out_rate is not None:
            yield (
                "Those held out were drawn at random, and show what the contacted would have "
                "bought anyway. Everybody stays in the group that they were drawn into, even if "
                "the mailing never reached them."
            )
        if effects.sponsor_payments:
            payments = self.money.whole(effects.sponsor_payments)
            yield f"A sponsor owes {payments} for responses, which is all that its offer earns."
        if result.profit and result.profit.low < result.profit.high:
            yield (
                f"Extra profit is the {percent(result.margin)} margin on extra sales, less extra "
                "discounts and the cash cost. Extra sales are before discounts."
            )
            yield (
                "An interval holds the truth 19 times in 20. The forecast made at launch is used "
                "to narrow it; the lift that the plan assumed plays no part."
            )


def interval_bar(label: str, estimate: Estimate | None, money: Money) -> Bar:
    if estimate is None:
        return Bar(label, None, "cannot be measured")
    text = money.whole(estimate.value)
    if estimate.low < estimate.high:
        text += f" ({money.span(estimate.low, estimate.high)})"
    return Bar(label, estimate.value, text, estimate.low, estimate.high)


def _rounded(number: float) -> str:
    return with_minus(count(round(number)))


def _people(estimate: Estimate | None) -> str:
    return _rounded(estimate.value) if estimate else NOTHING


def _people_span(estimate: Estimate | None) -> str:
    return f"{_rounded(estimate.low)} to {_rounded(estimate.high)}" if estimate else NOTHING

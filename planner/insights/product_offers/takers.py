"""From line items and past offers to each customer's chances."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

from planner.common import figures
from planner.common.arrays import Flags, Floats
from planner.common.entry import require
from planner.common.progress import Progress, silent
from planner.common.units import day_date, day_number
from planner.domain.goods import Goods
from planner.insights.product_offers import level, occasions
from planner.insights.product_offers.blend import Blend, in_order_of, intercept, learn
from planner.insights.product_offers.history import YEAR
from planner.insights.product_offers.occasions import LEAST_HISTORY, Mailing
from planner.insights.product_offers.results import Check, Takers
from planner.insights.product_offers.sales import Catalogue, LineItems
from planner.insights.product_offers.views import Example, Occasion, Viewer, Views

_ENOUGH = 30
"""Buyers or takers, to learn from at all."""
_PLENTY = 150
_LEVEL_WINDOWS = 3
_MOST_SWAY = 2.0
_USUAL_ORDERS = 2
"""The shop's usual spend counts as so many of a customer's own orders."""


class TakerModel:
    """A shop's records up to the as-of date, which can be asked about any goods."""

    def __init__(
        self,
        lines: pd.DataFrame,
        items: pd.DataFrame,
        orders: pd.DataFrame,
        mailings: Sequence[Mailing],
        as_of: date,
    ) -> None:
        """`lines` and `items` are as `LineItems` and `Catalogue` take them. `orders` has
        `customer`, `day`, `code` and `share_off`."""
        self._as_of, self._day = as_of, day_number(as_of)
        lines, orders = lines[lines["day"] <= self._day], orders[orders["day"] <= self._day]
        require(
            len(lines) > 0 and np.ptp(lines["day"].to_numpy()) >= 2 * LEAST_HISTORY,
            f"This needs two weeks of orders with their products, up to {figures.day(as_of)}. "
            "Import orders with a row for each item, or use a later as-of date.",
        )
        self._mailings = [mailing for mailing in mailings if mailing.first <= self._day]
        self._redeemed = occasions.redemptions(orders)
        sent = pd.DataFrame(
            [(key, mailing.first) for mailing in self._mailings for key in mailing.contacted],
            columns=["customer", "day"],
        )
        self._sales = LineItems(lines, Catalogue(items), self._redeemed, sent)
        self._viewer = Viewer(self._sales)

    def takers(self, goods: Goods, days: int, progress: Progress = silent) -> Takers:
        # The matrices are small: more threads gain nothing, and spin on a busy machine.
        with threadpool_limits(1):
            return self._takers(goods, days, progress)

    def _takers(self, goods: Goods, days: int, progress: Progress) -> Takers:
        sales, items = self._sales, self._sales.catalogue.named(goods)
        require(
            bool(items[sales.lines.item].any()),
            f"No known customer had bought {goods} by {figures.day(self._as_of)}. "
            "Choose other goods, or a later as-of date.",
        )
        span = min(days, (sales.last_day - sales.first_day) // 2)
        progress("Finding similar customers", 0)
        now = self._viewer.views(items, self._day, np.arange(len(sales)))

        progress("Learning who buys it with no offer", 0.2)
        chance, check, error = self._with_no_offer(goods, items, span, now)
        p_without, error, cautions = level.corrected(chance, error, sales, items, span, days)
        if self._day - sales.last_day > days:
            cautions += (f"Orders name no products after {figures.day(day_date(sales.last_day))}.",)

        progress("Learning from past offers", 0.5)
        offers = occasions.past_offers(sales, items, span, self._redeemed, self._mailings)
        p_take, sway, learned_from = p_without, np.ones(len(sales)), 0
        if len(offers) > 1 and (taken := self._chances(offers, items, now)):
            (p_take, check), learned_from = taken, len(offers)
            sway = _sway(p_take, p_without)
            if not any(np.array_equal(offer.goods, items) for offer in offers):
                cautions += ("Past offers were on other goods, so their take-up may not hold.",)

        progress("Learning who buys it again", 0.8)
        again = self._chances(occasions.repeats(sales, items, span), items, now)
        columns = {"p_take": p_take} | ({"p_again": again[0]} if again else {})
        columns |= {"p_without": p_without, "sway": sway, **self._spending(items)}
        customers = pd.DataFrame(columns, sales.keys)
        customers = customers.sort_values("p_take", ascending=False, kind="stable")
        return Takers(goods, self._as_of, days, learned_from, check, error, cautions, customers)

    def _with_no_offer(
        self, goods: Goods, items: Flags, days: int, now: Views
    ) -> tuple[Floats, Check | None, float]:
        sales, promoted = self._sales, occasions.promotions(self._redeemed)
        windows = occasions.windows(sales, items, days, self._mailings, promoted)
        own = self._examples(windows)
        borrowed: list[Occasion] = []
        if sum(example.outcome.sum() for example in own) < _PLENTY:
            for other in occasions.other_goods(sales, goods.kind, items, most=3):
                borrowed += occasions.windows(sales, other, days, self._mailings, promoted)[:2]
        examples = _informative([*own, *self._examples(borrowed)])
        require(
            bool(own and examples),
            f"Too few customers have come back, outside a campaign, to tell who would buy {goods}. "
            "Import more orders.",
        )
        blend = learn(examples)
        log_odds = [blend.log_odds(example.views) for example in own]
        error = level.error(log_odds, [example.outcome for example in own])
        return _calibrated(blend, own[:_LEVEL_WINDOWS], now), blend.check, error

    def _chances(
        self, past: Sequence[Occasion], items: Flags, now: Views
    ) -> tuple[Floats, Check | None] | None:
        past = [occasion for occasion in past if len(occasion.who)]
        if sum(each.outcome.sum() for each in past if occasions.informative(each)) < _ENOUGH:
            return None
        examples = self._examples(past)
        blend = learn(_informative(examples))
        alike = [e for e, o in zip(examples, past, strict=True) if np.array_equal(o.goods, items)]
        return _calibrated(blend, alike or examples, now), blend.check

    def _examples(self, past: Sequence[Occasion]) -> list[Example]:
        return [self._viewer.example(occasions.sampled(occasion)) for occasion in past]

    def _spending(self, items: Flags) -> dict[str, Floats]:
        sales = self._sales
        ever = sales.lines.of(items).by_visit()
        year = ever.between(self._day - YEAR + 1, self._day)
        count, spent = sales.total(year.customer), sales.total(year.customer, year.spend)
        priced = year if len(year.day) else ever
        # The median buyer, so that a few who buy in bulk do not set everybody's value.
        usual = pd.Series(priced.spend).groupby(priced.customer).mean().median()
        value = (spent + _USUAL_ORDERS * usual) / (count + _USUAL_ORDERS)
        return {"order_value": value, "purchases": count}


def _informative(examples: Sequence[Example]) -> list[Example]:
    return [each for each in examples if each.outcome.any() and not each.outcome.all()]


def _calibrated(blend: Blend, examples: Sequence[Example], now: Views) -> Floats:
    past = np.concatenate([blend.log_odds(example.views) for example in examples])
    shift = intercept(past, sum(example.outcome.sum() for example in examples))
    return np.asarray(expit(blend.log_odds(now) + shift))


def _sway(p_take: Floats, p_without: Floats) -> Floats:
    """Who is moved: those who rank higher as takers than as buyers with no offer.

    Only the take score's order is used, never its level, and the orders won in all stay what the
    lift says. Takers are not proof of an effect, so the shift is halved and bounded.
    """
    ratio = in_order_of(p_take, p_without) / np.maximum(p_without, 1e-12)
    sway = np.sqrt(ratio).clip(1 / _MOST_SWAY, _MOST_SWAY)
    return np.asarray(sway / np.average(sway, weights=p_without * (1 - p_without) + 1e-12))

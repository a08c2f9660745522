"""Which of a spreadsheet's figures is the sale, and what it includes, by the file's own sums."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from planner.importing.formats.table import quoted
from planner.importing.parsed import DecimalMark
from planner.importing.recognition import by_words, plain
from planner.importing.recognition import contents as cells
from planner.importing.recognition.contents import MOST, Contents
from planner.importing.recognition.header_words import UNKNOWN, is_opaque, meanings
from planner.importing.recognition.layout import spellings
from planner.importing.recognition.sums import PRICED, Figures, Sum

_SIGNS = {"tax": 1, "shipping": 1, "tip": 1, "discount": -1, "refunded": -1}
_CHARGES = ("tax", "shipping", "tip")
_NAMED = (*plain.NET, *plain.OF_LINE, *plain.AMOUNT, *plain.OF_ORDER, *plain.TOTAL)
_MOST_COLUMNS = 6
"""Of amounts, and of other figures, that are tried against each other."""


@dataclass
class NetFigure:
    before_discount: bool | None = None
    """None, here and in `inside`, where the sums do not tell."""
    inside: tuple[str, ...] | None = None
    """The charges that the amount includes."""
    once: set[str] = field(default_factory=set)
    """The fields that hold the whole order's figure, however many lines repeat it."""
    discount_share: float = 0
    """Where the discount is a share with no % sign, what stands for all: 1 or 100."""
    explained: set[str] = field(default_factory=set)
    """Columns that are no field, but have their place in a sum."""
    notices: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def name_of(column: str) -> str:
    """The name in `plain` that an amount is read as."""
    name = spellings(column)[1]
    known = name in _NAMED or name in plain.BEFORE_DISCOUNT
    return name if known else by_words.amount_name(column) or name


def choose(
    contents: Contents,
    fields: Mapping[str, str],
    free: Collection[str],
    chosen: Collection[str],
    told: DecimalMark | None,
) -> tuple[dict[str, str], NetFigure]:
    """`chosen` fields are the user's, and stay as they are."""
    choice = _Choice(contents, fields, free, chosen, told)
    return choice.fields, choice.made()


class _Choice:
    def __init__(
        self,
        contents: Contents,
        fields: Mapping[str, str],
        free: Collection[str],
        chosen: Collection[str],
        told: DecimalMark | None,
    ) -> None:
        self.contents, self.chosen, self.net = contents, chosen, NetFigure()
        self.fields = dict(fields)
        self.figures = Figures(contents, self.fields, told)
        rivals = [
            *filter(None, map(fields.get, ("amount", "paid"))),
            *by_words.amounts(contents, free),
        ]
        self.amounts = rivals[:_MOST_COLUMNS]
        figures = [c for c in free if c not in rivals and contents.holds(c, cells.is_figure)]
        possible = {
            UNKNOWN,
            "2",
            "fee",
            "cost",
            "coupon",
            "other",
            "summary",
            "delivery",
            "shipping",
        }
        possible |= {"amount", "total", "order", "payment", "product", "tax", "discount", "about"}
        self.others = [c for c in figures if meanings(c) <= possible and meanings(c) != {"cost"}]

    def made(self) -> NetFigure:
        self._find_quantity()
        self.others = [
            c
            for c in self.others
            if self.contents.share(c, cells.has_cents)
            or "fee" in meanings(c)
            or not is_opaque(c)
            or "0" in self.contents[c].values
        ][:_MOST_COLUMNS]
        if "amount" in self.fields or "unit_price" in self.fields:
            self._leave_out_payouts()
            self._read_discount()
            self._look_below()
            self._look_above()
            self._settle_tax()
            self._ask_about_the_rest()
        return self.net

    @property
    def amount(self) -> str:
        return self.fields.get("amount", PRICED)

    @property
    def known(self) -> dict[str, int]:
        shares = ("discount",) if self.net.discount_share or self._is_percent() else ()
        return {
            self.fields[f]: s for f, s in _SIGNS.items() if f in self.fields and f not in shares
        }

    def _is_percent(self) -> bool:
        column = self.fields.get("discount", "")
        return bool(column) and (
            "%" in column or bool(self.contents.share(column, lambda c: "%" in c))
        )

    def _give(self, field: str, column: str) -> None:
        if field not in self.chosen and column not in self.fields.values():
            self.fields[field] = column

    def _find_quantity(self) -> None:
        """A price, times a small whole number, may be another column."""
        if (
            "unit_price" not in self.fields
            or "quantity" in self.fields
            or "quantity" in self.chosen
        ):
            return
        price, counts = self.figures.rows(self.fields["unit_price"]), []
        for column in filter(is_opaque, self.others):
            values = self.figures.rows(column)
            if np.mean((values == np.round(values)) & (values > 0) & (values <= 100)) >= MOST:
                counts.append(column)
        for count in counts:
            for total in (*self.amounts, *self.others):
                times = price * self.figures.rows(count)
                if (times != price).any() and np.isclose(
                    times, self.figures.rows(total), atol=0.011
                ).mean() >= MOST:
                    self.fields["quantity"] = count
                    self.others.remove(count)
                    return
        if counts and "amount" not in self.fields:
            self.net.doubts.append(
                f"{quoted(self.fields['unit_price'])} may be the price of one, and "
                f"{quoted(counts[0])} how many. If so, give --map quantity={quoted(counts[0])}."
            )

    def _leave_out_payouts(self) -> None:
        """What is left after a processor's fee is called net too, but the fee is no discount."""
        fees = [c for c in self.others if "fee" in meanings(c)]
        for payout in [c for c in self.amounts if "net" in meanings(c)] if fees else ():
            for gross in (c for c in self.amounts if c != payout):
                found = self.figures.best_sum(
                    gross, payout, self.known | dict.fromkeys(fees, 1), ()
                )
                if found and not found.terms.keys().isdisjoint(fees):
                    self.amounts.remove(payout)
                    self.others = [c for c in self.others if c not in fees]
                    if self.amount == payout:
                        self.fields.pop("paid", None)
                        self.fields["amount"] = self.amounts[0]
                        self.net.notices.append(
                            f"{quoted(payout)} is what is left after fees, so {quoted(self.amount)} is read."
                        )
                    break

    def _read_discount(self) -> None:
        """0.1 or 10 may mean a tenth."""
        if "discount" not in self.fields or self._is_percent():
            return
        column = self.fields["discount"]
        given = np.abs(np.nan_to_num(self.figures.rows(column)))
        if not (some := given > 0).any():
            return
        parts = [*self.amounts, *[PRICED] * ("unit_price" in self.fields)]
        rows = {c: np.abs(self.figures.rows(c)) for c in parts}
        charges = sum(
            np.nan_to_num(self.figures.rows(self.fields[f])) for f in _CHARGES if f in self.fields
        )
        for whole, part, everything in ((w, p, e) for w in parts for p in parts for e in (1, 100)):
            left = rows[part] * (1 - given / everything)
            if any(
                np.isclose(rows[whole], left + more, atol=0.011)[some].all()
                for more in (0, charges)
            ) and (
                not np.isclose(left, rows[part] - given, atol=0.011)[some].all() and whole != part
            ):
                self.net.discount_share = everything
                if self.amount in (whole, part):
                    self.net.before_discount = self.amount == part
                return
        rate = "rate" in meanings(column)
        if rate or (
            (given < 1).all()
            and np.nanmedian(rows[self.amount]) > 5
            and (np.round(given * 100, 6) % 1 == 0).all()
        ):
            self.net.discount_share = 1 if (given <= 1).all() else 100
            if self.amount == PRICED:
                self.net.notices.append(f"{quoted(column)} is read as a share of the price.")

    def _sums(self, pairs: list[tuple[str, str]]) -> list[Sum]:
        found = (self.figures.best_sum(*pair, self.known, self.others) for pair in pairs)
        return sorted(
            filter(None, found),
            key=lambda s: (s.misses, sum(c in self.others for c in s.terms), -len(s.terms)),
        )

    def _look_below(self) -> None:
        """What the amount is made of."""
        parts = [
            *self.amounts,
            *[PRICED] * ("unit_price" in self.fields),
            *filter(is_opaque, self.others),
        ]
        size = self.figures[self.amount].sum()
        pairs = [
            (self.amount, c) for c in parts if c != self.amount and self.figures[c].sum() > size / 2
        ]
        for found in self._sums(pairs) if self.amount != PRICED else ():
            extras = [c for c, sign in found.terms.items() if sign > 0 and c in self.others]
            if (
                found.part in self.amounts
                and self.figures[found.part].sum() > size
                and not extras
                and not any(s > 0 for s in found.terms.values())
                and not set(found.terms) & set(self.known)
            ):
                continue  # It is the larger, and is met again from below.
            if extras and found.part in self.others:
                self.net.doubts.append(
                    f"{quoted(self.amount)} is the sum of {quoted(found.part)} and {quoted(extras[0])}. If "
                    f"that is tax or shipping, give --map amount={quoted(found.part)}."
                )
                self.net.explained |= {found.part, *found.terms}
            elif extras or self._has_tax_in_prices(found):
                self._step_down(found)
            else:
                self._note(found)
                used = [f for f in _SIGNS if self.fields.get(f) in found.terms]
                if "discount" in used:
                    self.net.before_discount = False
                elif found.part == PRICED and not found.misses and self._has("discount"):
                    self.net.before_discount = self.net.before_discount is not False
                if "refunded" in used and "refunded" not in self.chosen:
                    self.net.explained.add(self.fields.pop("refunded"))
                if found.terms or found.part == PRICED:
                    self.net.inside = tuple(f for f in _CHARGES if f in used)
            return

    def _has(self, field: str) -> bool:
        return field in self.fields and bool(self.figures[self.fields[field]].any())

    def _has_tax_in_prices(self, found: Sum) -> bool:
        """Shipping then has its share of the tax, which the netting works out from the total."""
        shipped = self.fields.get("shipping") in found.terms
        return (
            shipped
            and self._has("tax")
            and self.fields["tax"] not in found.terms
            and found.part not in self.others
        )

    def _step_down(self, found: Sum) -> None:
        self.fields.pop("amount")
        self.fields |= {"paid": found.whole} | ({"amount": found.part} if found.part else {})

    def _look_above(self) -> None:
        """What the amount is a part of."""
        wholes = [c for c in (*self.amounts, *filter(is_opaque, self.others)) if c != self.amount]
        size = self.figures[self.amount].sum()
        sums = self._sums([(c, self.amount) for c in wholes if self.figures[c].sum() > size / 2])
        for found in sums:
            used = [f for f in _SIGNS if self.fields.get(f) in found.terms]
            less = [c for c, sign in found.terms.items() if sign < 0 and c in self.others]
            # A sum read backwards, from the total to its part, says nothing new.
            if (not found.terms and not self._has("discount") and not self._has("tax")) or (
                not used and self.net.inside
            ):
                continue
            if found.whole in self.others and not used:
                continue
            if (
                found.whole != self.fields.get("paid")
                and not used
                and name_of(found.whole) not in plain.WITH_CHARGES
            ):
                continue
            self._note(found)
            if self._has("discount") and not self.net.discount_share and not self._is_percent():
                self.net.before_discount = "discount" in used
            if less and "discount" not in self.fields and is_opaque(less[0]):
                self._give("discount", less[0])
                self.net.before_discount = True
                self.net.notices.append(
                    f"{quoted(less[0])} is read as a discount, as the sums show."
                )
            if "refunded" not in used and (
                name_of(found.whole) not in plain.NET or set(used) & set(_CHARGES)
            ):
                self.fields.pop("paid", None)
                self._give("paid", found.whole)
                self.net.inside = ()
            self._note(found)
            return

    def _note(self, found: Sum) -> None:
        columns = {found.whole, found.part, *found.terms}
        self.net.explained |= columns
        self.net.once |= {
            f for f, c in self.fields.items() if c in columns and self.figures.is_once(c)
        }

    def _settle_tax(self) -> None:
        """With no total to go by, a round rate shows whether the tax is inside the amount."""
        if (
            not self._has("tax")
            or "paid" in self.fields
            or "tax" in (self.net.inside or ())
            or "tax" in self.chosen
        ):
            return
        tax, amount = self.figures[self.fields["tax"]], self.figures[self.amount]
        if self.net.before_discount or (self.amount == PRICED and self._has("discount")):
            amount = amount - self.figures[self.fields["discount"]]
        if self.figures.rate(tax, amount - tax, 0.5) and not self.figures.rate(tax, amount, 0.125):
            self.net.inside = ("tax", *(self.net.inside or ()))

    def _ask_about_the_rest(self) -> None:
        """An unknown column that behaves like tax, beside an amount that may well include it."""
        if (
            self.amount == PRICED
            or name_of(self.amount) not in plain.WITH_CHARGES
            or "tax" in self.fields
        ):
            return
        total = self.figures[self.amount]
        for column in filter(is_opaque, set(self.others) - self.net.explained):
            if self.figures.rate(self.figures[column], total - self.figures[column], 0.125):
                self.net.doubts.append(
                    f"{quoted(column)} may be tax that {quoted(self.amount)} includes. If so, give "
                    f"--map tax={quoted(column)}."
                )

"""Which of a spreadsheet's figures is the sale, and what it includes, by the file's own sums."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from planner.common.phrases import quoted
from planner.importing.fields import give_column, with_column
from planner.importing.parsed import DecimalMark
from planner.importing.recognition import by_words, plain, prices
from planner.importing.recognition import contents as cells
from planner.importing.recognition.contents import Contents
from planner.importing.recognition.header_words import is_unclear, meanings
from planner.importing.recognition.layout import spellings
from planner.importing.recognition.sums import PRICED, MoneyColumns, Sum

_SIGNS = {"tax": 1, "shipping": 1, "tip": 1, "discount": -1, "refunded": -1}
_CHARGES = ("tax", "shipping", "tip")
_NAMED = {*plain.NET, *plain.OF_LINE, *plain.AMOUNT, *plain.OF_ORDER, *plain.TOTAL}
_IN_SUMS = {"fee", "coupon", "discount", "tax", "shipping", "refund", "tip"}
_MOST_COLUMNS = 6
"""Of amounts, and of other figures, that are tried against each other."""


@dataclass
class NetFigure:
    before_discount: bool | None = None
    """None, here and in `inside`, where the sums do not tell."""
    inside: tuple[str, ...] | None = None
    """The charges that the amount includes."""
    once: set[str] = field(default_factory=set)
    """The columns that hold the whole order's figure, however many lines repeat it."""
    discount_share: float = 0
    """Where the discount is a share with no % sign, what stands for all: 1 or 100."""
    explained: set[str] = field(default_factory=set)
    """The columns that have their place in a sum."""
    notices: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def name_of(column: str) -> str:
    """The name in `plain` that an amount is read as."""
    name = spellings(column)[1]
    known = name in _NAMED or name in plain.BEFORE_DISCOUNT
    return name if known else by_words.amount_name(column) or name


class FigureChoice:
    """Its `fields` and `net` are the result. The `chosen` fields are the user's, and stay."""

    def __init__(
        self,
        contents: Contents,
        fields: Mapping[str, str],
        free: Collection[str],
        chosen: Collection[str],
        told: DecimalMark | None,
    ) -> None:
        self.fields, self.net = dict(fields), NetFigure()
        self._contents, self._chosen = contents, chosen
        self._figures = MoneyColumns(contents, self.fields, told)
        if "amount" not in fields and "unit_price" not in fields:
            return
        rivals = [c for c in by_words.amounts(contents, free) if not is_unclear(c)]
        self._amounts = [*filter(None, map(fields.get, ("amount", "paid"))), *rivals]
        del self._amounts[_MOST_COLUMNS:]
        figures = [c for c in free if c not in rivals and contents.holds(c, cells.is_figure)]
        self._read_prices(
            [c for c in figures if is_unclear(c) or prices.may_count(self._figures, c)]
        )
        self._others = [c for c in figures if self._may_be_money(c)][:_MOST_COLUMNS]
        self._leave_out_payouts()
        self._read_discount()
        self._look_below()
        self._look_above()
        self._settle_tax()
        self._ask_about_the_rest()
        parts = filter(None, map(self.fields.get, _SIGNS))
        self.net.once |= {c for c in parts if self._figures.spans_lines(c, self._amount)}

    @property
    def _amount(self) -> str:
        return self.fields.get("amount", PRICED)

    @property
    def _unclear(self) -> list[str]:
        return [column for column in self._others if is_unclear(column)]

    def _may_be_money(self, column: str) -> bool:
        contents = self._contents
        if column in self.fields.values():
            return False
        if is_unclear(column):
            return bool(contents.share(column, cells.has_cents)) or "0" in contents[column].values
        return bool(meanings(column) & _IN_SUMS) and "rate" not in meanings(column)

    def _may_multiply(self, count: str) -> bool:
        named = "unit" in meanings(self.fields["unit_price"]) or not is_unclear(count)
        return named or not self.fields.keys().isdisjoint(("product", "product_name"))

    def _has(self, field: str) -> bool:
        return field in self.fields and bool(self._figures[self.fields[field]].any())

    def _used(self, found: Sum) -> list[str]:
        return [field for field in _SIGNS if self.fields.get(field) in found.terms]

    def _sums(self, pairs: Iterable[tuple[str, str]]) -> list[Sum]:
        """The best first. A part is at least half of its whole, and the reverse."""
        figures = self._figures
        signs = {self.fields[f]: sign for f, sign in _SIGNS.items() if f in self.fields}
        if self.net.discount_share:
            del signs[self.fields["discount"]]
        found = [
            figures.best_sum(whole, part, signs, self._others)
            for whole, part in pairs
            if whole != part and 0.5 < (figures[whole].sum() + 1) / (figures[part].sum() + 1) < 2
        ]

        def rank(found: Sum) -> tuple[int, int, int]:
            return found.misses, len(found.terms.keys() - signs.keys()), -len(found.terms)

        return sorted(filter(None, found), key=rank)

    def _note(self, found: Sum) -> None:
        columns = {found.whole, found.part, *found.terms}
        self.net.explained |= columns
        self.net.once |= set(filter(self._figures.is_once, columns))

    def _read_prices(self, unclear: list[str]) -> None:
        if "unit_price" not in self.fields or not {"quantity", "unit_price"}.isdisjoint(
            self._chosen
        ):
            return
        price = self.fields["unit_price"]
        if "quantity" not in self.fields:
            count, proven = prices.quantity_among(self._figures, price, unclear, self._amounts)
            if proven:
                self.fields["quantity"] = count
            elif count and "amount" not in self.fields and self._may_multiply(count):
                self.net.doubts.append(
                    f"{quoted(count)} may say how many were bought at {quoted(price)}. If so, "
                    f"{give_column(quoted(count), 'quantity')}."
                )
        elif "amount" not in self.fields and prices.is_the_lines(
            self._contents, self._figures, self.fields
        ):
            self.fields["amount"] = self.fields.pop("unit_price")
            self.net.explained.add(price)
            self.net.notices.append(
                f"{quoted(price)} goes up with the quantity, so it is the line's total."
            )

    def _leave_out_payouts(self) -> None:
        """What is left after a processor's fee is called net too, but the fee is no discount."""
        payout, fees = self._amount, {c for c in self._others if "fee" in meanings(c)}
        if "net" not in meanings(payout) or not fees:
            return
        wholes = [*self._amounts, *[PRICED] * ("unit_price" in self.fields)]
        for found in self._sums((whole, payout) for whole in wholes):
            if any(found.terms.get(fee) == 1 for fee in fees):
                self._note(found)
                self._amounts.remove(payout)
                self._others = [column for column in self._others if column not in fees]
                self.fields.pop("paid", None)
                del self.fields["amount"]
                if self._amounts:
                    self.fields["amount"] = self._amounts[0]
                if self._amount == found.whole:  # It is all that the customer paid.
                    self.net.inside = tuple(filter(self._has, _CHARGES))
                self.net.notices.append(
                    f"{quoted(payout)} is what is left after fees, and is not read."
                )
                return

    def _read_discount(self) -> None:
        if self._has("discount"):
            figures = [*self._amounts, *[PRICED] * ("unit_price" in self.fields)]
            charges = [self.fields[f] for f in _CHARGES if f in self.fields]
            self.net.discount_share, self.net.before_discount = prices.discount_as_share(
                self._contents,
                self._figures,
                self.fields["discount"],
                self._amount,
                figures,
                charges,
            )

    def _look_below(self) -> None:
        """What the amount is made of."""
        amount = self._amount
        parts = [*self._amounts, *[PRICED] * ("unit_price" in self.fields), *self._unclear]
        for found in self._sums((amount, part) for part in parts if amount != PRICED):
            used = self._used(found)
            extras = [c for c, sign in found.terms.items() if sign > 0 and c in self._others]
            if found.part and not used and not extras:
                continue  # It is the same figure, or one that is met again from below.
            if extras and name_of(amount) in plain.NET and found.part and not used:
                continue  # Such as the cost and the profit, or the total and the discount.
            if extras and found.part in self._others:
                self.net.doubts.append(
                    f"{quoted(amount)} is the sum of {quoted(found.part)} and {quoted(extras[0])}. "
                    f"If that is tax or shipping, {give_column(quoted(found.part), 'amount')}."
                )
                self._note(found)
            elif extras or ("shipping" in used and self._has("tax") and "tax" not in used):
                # The part is the sale. Where prices include tax, the shipping has its share of it.
                del self.fields["amount"]
                self.fields |= {"paid": amount} | ({"amount": found.part} if found.part else {})
                self._amounts += [found.part] * (found.part in self._others)
            else:
                self._note(found)
                self.net.inside = tuple(field for field in _CHARGES if field in used)
                if self._has("discount") and not self.net.discount_share and not found.misses:
                    self.net.before_discount = found.part == PRICED and "discount" not in used
                if "refunded" in used and "refunded" not in self._chosen:
                    del self.fields["refunded"]
            return

    def _look_above(self) -> None:
        """What the amount is a part of."""
        if self.net.inside:
            return
        for found in self._sums((c, self._amount) for c in (*self._amounts, *self._unclear)):
            used = self._used(found)
            less = [c for c, sign in found.terms.items() if sign < 0 and c in self._others]
            named = found.whole in self._amounts and name_of(found.whole) in plain.WITH_CHARGES
            if not (named or found.whole == self.fields.get("paid") or set(used) - {"refunded"}):
                if found.terms and not less and name_of(self._amount) in plain.NET:
                    self._note(found)
                continue
            self._note(found)
            if self._has("discount") and not self.net.discount_share:
                self.net.before_discount = "discount" in used
            if less and is_unclear(less[0]) and "discount" not in {*self.fields, *self._chosen}:
                self.fields["discount"], self.net.before_discount = less[0], True
                self.net.notices.append(f"The sums show {quoted(less[0])} to be a discount.")
            more = [c for c, sign in found.terms.items() if sign > 0 and c in self._others]
            if (
                self._has("tax")
                and "tax" not in used
                and len(more) == 1
                and not self._has("shipping")
            ):
                self.fields["shipping"] = more[
                    0
                ]  # Or the netting could not see the tax in the prices.
            adds = named or 1 in found.terms.values()
            if adds and "paid" not in self._chosen and "refunded" not in used:
                self.fields["paid"], self.net.inside = found.whole, ()
            return

    def _settle_tax(self) -> None:
        """With no total to go by, a round rate shows whether the tax is inside the amount."""
        inside, figures = self.net.inside or (), self._figures
        if not self._has("tax") or "paid" in self.fields or "tax" in {*inside, *self._chosen}:
            return
        tax, amount = figures[self.fields["tax"]], figures[self._amount]
        if self._has("discount") and (self.net.before_discount or self._amount == PRICED):
            amount = amount - figures[self.fields["discount"]]
        if figures.rate(tax, amount - tax, 0.5) and not figures.rate(tax, amount, 0.125):
            total = self.net.inside is None and name_of(self._amount) in plain.WITH_CHARGES
            self.net.inside = None if total else ("tax", *inside)

    def _ask_about_the_rest(self) -> None:
        """An unknown column that behaves like something that changes the sales."""
        amount, figures = self._amount, self._figures
        if self._unclear and amount and is_unclear(amount):
            self.net.doubts.append(
                f"{quoted(amount)} may be the sale, and so may {quoted(self._unclear[0])}. Say "
                f"which {with_column('amount')}."
            )
            return
        whole = bool(amount) and name_of(amount) not in plain.NET and "paid" not in self.fields
        for column in self._unclear:
            if column in self.net.explained or column in self.fields.values():
                continue
            values, may_be = figures[column], []
            if (values <= 2 * figures[amount])[figures[amount] > 0].all() and values.any():
                if (values == 0).mean() >= 0.3:
                    may_be = ["refunded"] + ["discount"] * ("discount" not in self.fields)
                if (
                    whole
                    and self.net.inside is None
                    and len(set(values)) <= min(6, len(values) / 3)
                ):
                    may_be.append("shipping")
                if whole and figures.rate(values, figures[amount] - values, 0.125):
                    may_be = ["tax"]
            if may_be := [f for f in may_be if f not in self.fields and f not in self._chosen]:
                ways = give_column(quoted(column), *may_be)
                self.net.doubts.append(f"{quoted(column)} may change the sales. If so, {ways}.")

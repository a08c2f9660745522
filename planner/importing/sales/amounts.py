"""The numbers on each row of an orders file."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Floats, Ints
from planner.common.figures import count
from planner.common.units import MINOR
from planner.importing.fields import CHARGE_FIELDS, give_column, give_no_column, with_column
from planner.importing.formats import limits
from planner.importing.formats.column import Column, first_rows
from planner.importing.formats.rejects import Rejects
from planner.importing.formats.table import quoted
from planner.importing.parsed import DECIMAL, MAP, DecimalMark, give
from planner.importing.permissions.consent import is_no, is_yes
from planner.importing.recognition import plain
from planner.importing.recognition.layout import spellings
from planner.importing.recognition.mapping import Mapped
from planner.importing.recognition.net_figure import name_of
from planner.importing.recognition.tax_rates import has_tax_rate, without_tax
from planner.importing.sales.status import says_refunded_or_not
from planner.importing.values.currency import currency_in_name, currency_of, sole_currency
from planner.importing.values.numbers import Numbers, is_number, read_numbers

_NOTHING = ("", "n/a", "na", "none", "null", "nan", "free")


@dataclass(frozen=True, eq=False)
class RowFigures:
    """In major units, as the rows state them. NaN is a blank."""

    amount: Floats
    quantity: Floats
    priced: Floats
    """Unit price times quantity."""
    discount: Floats
    discount_is_share: Flags
    before_discount: bool
    refunded: Floats
    charges: Mapping[str, Floats]
    """The tax, shipping and tip that are inside `amount`."""
    beside: Mapping[str, Floats]
    """Those that were paid on top of it."""
    tax_rate: Floats | None
    """In per cent, where the file gives that in place of the tax inside `amount`."""
    paid: Floats
    currency: str
    notices: tuple[str, ...]


def minor(major: Floats) -> Ints:
    """Halves round away from zero, as on a till, whatever their binary form."""
    known = np.nan_to_num(major)
    return np.rint(known * MINOR + np.sign(known) * 1e-6).astype(np.int64)


def read_figures(
    mapped: Mapped, order: Ints, told: DecimalMark | None, rejects: Rejects
) -> RowFigures:
    table, main_field = mapped.table, mapped.money_field
    main = read_numbers(table, mapped[main_field], told, mapped.layout.decimal)
    _reject_bad(main, main_field, main.unreadable, rejects)
    read, notices = [main], []
    blank = np.full(len(table), np.nan)

    def optional(field: str, changes_sales: bool) -> Floats:
        column = mapped[field]
        if field == "discount" or (field == "tax" and has_tax_rate(mapped)):
            column = column.map(lambda cell: cell.replace("%", "").strip())
        if not column.filled.any():
            return blank
        if field not in mapped.chosen and not column.share(lambda c: is_number(c.rstrip("%"))):
            return blank
        numbers = read_numbers(table, column, told, main.mark)
        read.append(numbers)
        if changes_sales:
            _reject_bad(numbers, field, numbers.unreadable & ~column.where(_is_answer), rejects)
        return np.where(np.abs(numbers.values) <= limits.AMOUNT, numbers.values, np.nan)

    from_price = not mapped.amount_field
    quantity = np.nan_to_num(optional("quantity", from_price), nan=1)
    price = main.values if from_price else optional("unit_price", False)
    priced = np.abs(price * quantity) * np.where((price < 0) | (quantity < 0), -1, 1)
    amount = priced if from_price else np.where(quantity < 0, -np.abs(main.values), main.values)
    rejects.add(np.abs(amount) > limits.AMOUNT, "is too large", main.column, "Check the column.")
    name = name_of(main.column.name)
    is_total = main_field == "order_total" or name in (*plain.OF_ORDER, *plain.TOTAL, "subtotal")
    _reject_blanks(main, order, is_total, rejects)

    notices += [
        f"{quoted(main.column.name)} was read, not {quoted(rival.name)}. {MAP} chooses the other."
        for rival in mapped.unused
        if spellings(rival.name)[1] == spellings(main.column.name)[1]
        and main_field not in mapped.chosen
    ]
    before_discount = from_price or name in (*plain.BEFORE_DISCOUNT, *mapped.layout.before_discount)
    if mapped.net.before_discount is not None and not from_price:
        before_discount = mapped.net.before_discount
    tax_rate = None
    if has_tax_rate(mapped):
        tax_rate = _per_cent(mapped["tax"], optional("tax", True), rejects)
        notices.append(
            f"Tax at the rate in {quoted(mapped['tax'].name)} is taken off "
            f"{quoted(main.column.name)}. If it is not part of it, "
            f"{give_no_column(quoted(mapped['tax'].name), 'tax')}."
        )
        mapped = without_tax(mapped)
    agrees = np.isclose(amount, priced)[~np.isnan(priced)]
    inside = _charges_inside(mapped, name, is_priced=bool(agrees.size and agrees.all()))
    charges = {field: optional(field, True) for field in inside}
    on_top = [f for f in CHARGE_FIELDS if f in mapped and f not in inside and "paid" in mapped]
    beside = {field: optional(field, field == "tax") for field in on_top}
    paid = optional("paid", False)
    notices += _charge_notices(mapped, main.column.name, charges)
    discount = np.abs(optional("discount", before_discount))
    is_share = mapped["discount"].where(lambda cell: "%" in cell) | ("%" in mapped["discount"].name)
    if mapped.net.discount_share:
        discount, is_share = discount * 100 / mapped.net.discount_share, is_share | True
    rejects.add(is_share & (discount > 100), "is over 100%", mapped["discount"], "Check it.")
    refunded = blank if says_refunded_or_not(mapped) else np.abs(optional("refunded", True))
    currency = _currency(mapped, read, rejects.accepted)
    return RowFigures(
        amount,
        quantity,
        priced,
        discount,
        is_share,
        before_discount,
        refunded,
        charges,
        beside,
        tax_rate,
        paid,
        currency,
        tuple(notices),
    )


def _per_cent(column: Column, rates: Floats, rejects: Rejects) -> Floats:
    """Rates such as 0.2, all below 1 and with no sign, are shares."""
    rates = np.abs(np.nan_to_num(rates))
    rejects.add(rates > 100, "is over 100%", column, "Check it.")
    are_shares = (rates[rejects.accepted] < 1).all() and not column.share(lambda c: "%" in c)
    return rates * 100 if are_shares else rates


def _charges_inside(mapped: Mapped, name: str, is_priced: bool) -> list[str]:
    listed = [field for field in CHARGE_FIELDS if field in mapped]
    if mapped.layout.signature:
        return listed if name in (*plain.WITH_CHARGES, *mapped.layout.with_charges) else []
    if mapped.net.inside is not None:
        return [field for field in listed if field in mapped.net.inside or field in mapped.chosen]
    inclusive = name in plain.WITH_CHARGES and not is_priced
    return [field for field in listed if inclusive or field in mapped.chosen]


def _charge_notices(mapped: Mapped, amount: str, charges: Mapping[str, Floats]) -> list[str]:
    name = name_of(amount)
    if mapped.layout.signature:
        return [
            f"The file has no column for {field}, so any {field} in {quoted(amount)} counts as "
            "sales. Export it again with that column."
            for field in ("tax", "shipping")
            if name in (*plain.WITH_CHARGES, *mapped.layout.with_charges) and field not in mapped
            if field in mapped.layout.columns
        ]
    if mapped.net.inside is not None and amount in mapped.net.explained:
        return []
    taken_off = [
        f"{quoted(mapped[field].name)} is taken off {quoted(amount)}. "
        f"If it is not part of it, {give_no_column(quoted(mapped[field].name), field)}."
        for field, values in charges.items()
        if np.nan_to_num(values).any()
    ]
    return taken_off + [
        f"{quoted(amount)} is taken to be without {field}. If it includes it, "
        f"{give_column(quoted(mapped[field].name), field)}."
        for field in CHARGE_FIELDS
        if field not in charges and name not in plain.NET and mapped[field].share(is_number)
    ]


def _is_answer(cell: str) -> bool:
    """What people write in a column of amounts when there is none to give."""
    return is_no(cell) or is_yes(cell) or cell.lower().strip("$€£ -–—") in _NOTHING


def _reject_bad(numbers: Numbers, field: str, unreadable: Flags, rejects: Rejects) -> None:
    way_out = f"Choose another column {with_column(field)}, or {give(DECIMAL, 'point|comma')}."
    rejects.add(unreadable, "is not a number", numbers.column, way_out)
    too_large = np.abs(numbers.values) > limits.AMOUNT
    rejects.add(too_large, f"is above the limit of {count(limits.AMOUNT)}", numbers.column, way_out)


def _reject_blanks(main: Numbers, order: Ints, is_total: bool, rejects: Rejects) -> None:
    """Blanks are in order only where each order's total stands on just one of its lines."""
    stated = main.column.filled
    once_each = np.bincount(order[stated & ~(main.values < 0)]).max(initial=0) <= 1
    covered = (first_rows(order, stated & rejects.accepted) >= 0)[order] & once_each
    covered &= is_total or len(np.unique(order[covered & ~stated])) > 1
    way_out = f"Choose another column {with_column('amount')}."
    rejects.add(~stated & ~covered, "is blank", main.column, way_out)


def _currency(mapped: Mapped, read: list[Numbers], accepted: Flags) -> str:
    marks = mapped["currency"].take(accepted).values
    found = [currency_of(mark) or mark.upper() for mark in marks if not _is_answer(mark)]
    found.append(currency_in_name(read[0].column.name))
    for numbers in read:
        found.extend(numbers.currencies.take(accepted).values)
    return sole_currency(mapped.table.name, found)

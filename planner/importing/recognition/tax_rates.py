"""A column that gives the rate of tax, where others would give its amount."""

from dataclasses import replace

from planner.importing.parsed import DecimalMark
from planner.importing.recognition.contents import Contents, is_figure
from planner.importing.recognition.header_words import UNKNOWN, meanings
from planner.importing.recognition.layout import words
from planner.importing.recognition.mapping import Mapped, with_net_figure
from planner.importing.recognition.sums import MoneyColumns

_RATE = {"tax", "rate"}


def is_tax_rate(column: str) -> bool:
    """“VAT %” is, but “VAT (20%)” holds amounts."""
    return _RATE <= meanings(column) <= {*_RATE, "order", "product", "line", UNKNOWN}


def has_tax_rate(mapped: Mapped) -> bool:
    return not mapped.layout.signature and is_tax_rate(mapped.fields.get("tax", ""))


def without_tax(mapped: Mapped) -> Mapped:
    return replace(mapped, fields={f: c for f, c in mapped.fields.items() if f != "tax"})


def with_net_figure_and_rate(mapped: Mapped, told: DecimalMark | None) -> Mapped:
    """A rate is no term of the file's sums, so it is set aside while they are tried."""
    rate = mapped.fields["tax"] if has_tax_rate(mapped) else ""
    mapped = with_net_figure(without_tax(mapped) if rate else mapped, told)
    rate = rate or _rate_inside(mapped, told)
    return replace(mapped, fields={**mapped.fields, "tax": rate}) if rate else mapped


def _rate_inside(mapped: Mapped, told: DecimalMark | None) -> str:
    """The file's one column of rates, if the amount's name says that it includes the tax."""
    if (
        mapped.layout.signature
        or not mapped.amount_field
        or "tax" in {*mapped.fields, *mapped.chosen}
    ):
        return ""
    amount = mapped.fields[mapped.amount_field]
    rates = [column.name for column in mapped.unused if is_tax_rate(column.name)]
    if len(rates) != 1 or not (
        meanings(amount) >= {"with", "tax"} or "ttc" in words(amount).split()
    ):
        return ""
    contents = Contents(mapped.table)
    figures = MoneyColumns(contents, mapped.fields, told)
    of_its_lines = figures.is_once(amount) and not figures.is_once(rates[0])
    return rates[0] if contents.share(rates[0], is_figure) == 1 and not of_its_lines else ""

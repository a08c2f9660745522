"""A cash book, in which a word tells income from expenses, and both may lack a sign."""

from planner.importing.formats.column import Column
from planner.importing.formats.table import quoted
from planner.importing.recognition import editing
from planner.importing.recognition.layout import key, names
from planner.importing.recognition.mapping import Mapped

EXPENSES = names(
    "expense, expenses, expenditure, outgoing, outgoings, money out, cash out, paid out, outflow, "
    "ausgabe, ausgaben, dépense, dépenses, gasto, gastos, egreso, uscita, uscite, despesa, "
    "despesas, uitgave, uitgaven, utgift, udgift, wydatek, rozchód"
)
_INCOME = names(
    "income, revenue, sale, sales, takings, receipt, receipts, incoming, money in, cash in, "
    "paid in, inflow, einnahme, einnahmen, recette, recettes, ingreso, ingresos, entrata, entrate, "
    "receita, receitas, inkomst, inkomsten, ontvangst, intäkt, indtægt, inntekt, przychód"
)
_MOST_KINDS = 50


def kinds_of_rows(mapped: Mapped) -> list[Column]:
    """The columns that may say what each row is."""
    named = [mapped[field] for field in ("type", "category") if field in mapped]
    return [column for column in (*named, *mapped.unused) if len(column.values) <= _MOST_KINDS]


def without_expenses(mapped: Mapped) -> Mapped:
    """Unchanged, unless one column has words for both sides."""
    if not mapped.amount_field or ("type" in mapped.chosen and "type" not in mapped):
        return mapped
    kind = next(filter(_has_both_sides, kinds_of_rows(mapped)), None)
    if kind is None:
        return mapped
    amounts = editing.numbers(mapped, mapped[mapped.amount_field])
    spent = kind.where(lambda cell: key(cell) in EXPENSES) & ~mapped.table.overlong
    if mapped.layout.ledger:  # Its debits are sorted into refunds and spending later.
        spent &= amounts.values > 0
    if not spent.any():
        return mapped
    reasons = kind.map(quoted).only(spent)
    notice = (
        f"{quoted(kind.name)} tells income from expenses. "
        f"Left out: {editing.sums(mapped, reasons, amounts)}."
    )
    return editing.kept(
        editing.with_decimal(editing.with_notice(mapped, notice), amounts.mark), ~spent
    )


def _has_both_sides(column: Column) -> bool:
    said = set(map(key, column.values))
    return not (said.isdisjoint(EXPENSES) or said.isdisjoint(_INCOME))

"""What a report's headings name, and the columns that they become."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from planner.common.arrays import Flags
from planner.importing.fields import IDENTIFYING_FIELDS
from planner.importing.formats.column import Column, groups, varies
from planner.importing.formats.table import Table, quoted
from planner.importing.grouped.marks import Mark
from planner.importing.recognition import plain
from planner.importing.recognition.layout import key, names, spellings
from planner.importing.recognition.mapping import is_column_name
from planner.importing.values.date_spelling import is_date

_NOBODY = names("not specified, no name, none, unspecified, blank")
_OF_CUSTOMERS = (*plain.NAME_OR_ID, *names("customer full name, customer display name"))


def names_field(column: str, fields: Collection[str]) -> bool:
    spelled = set(spellings(column)[:2])
    return any(not spelled.isdisjoint(plain.ORDERS.columns[field]) for field in fields)


def with_headings(
    table: Table, paths: Mapping[int, tuple[Mark, ...]], details: Flags, own: Collection[str]
) -> Table:
    """A heading fills its own column if that has a name, and otherwise gets a new one."""
    starts = np.array(sorted(paths))
    block = (np.searchsorted(starts, np.arange(len(table)), "right") - 1)[details]
    titled = {name for name in own if not re.fullmatch(r"column \d+", name)}
    cells = [_cells(paths[start], titled) for start in starts]
    rest = table.take(details)
    found = {
        title: Column.of(title, [said.get(title, "") for said in cells]).take(block)
        for title in dict.fromkeys(title for said in cells for title in said)
    }
    columns = {n: column for n, column in rest.columns.items() if n not in own}
    levels = [found.pop(title) for title in sorted(found) if title.startswith("Heading ")]
    levels = [level for level in levels if level.filled.any()]
    columns |= {n: c for n, c in found.items() if n not in columns}
    notices = []
    titles = _titles(levels, columns)
    if "Category" in titles:
        levels = _products_and_categories(levels, titles.index("Category"), titles.index("Product"))
    for level, title in zip(levels, titles, strict=True):
        title = level.name if title in columns else title
        columns[title] = replace(level, name=title)
        example = quoted(level.cell(int(level.filled.argmax())))
        notices.append(f"Headings such as {example} are read as the column {quoted(title)}.")
    return replace(rest, columns=columns, notices=(*rest.notices, *notices))


def _cells(path: Sequence[Mark], titled: Collection[str]) -> dict[str, str]:
    cells, depth = dict[str, str](), 0
    for heading in path:
        cells |= {name: text for name, text in heading.texts.items() if name in titled}
        loose = [text for name, text in heading.texts.items() if name not in titled]
        if emails := [text for text in loose[1:] if "@" in text]:
            cells["Email"] = emails[0]
        label = " ".join(text for text in loose if text not in emails)
        title, colon, rest = (part.strip() for part in label.partition(":"))
        if colon and rest and is_column_name(title):
            cells[title] = rest
        elif label:
            depth += 1
            cells[f"Heading {depth}"] = "" if key(label) in _NOBODY else label
    return cells


def _titles(levels: Sequence[Column], columns: Mapping[str, Column]) -> list[str]:
    """The headings name whichever of the customer and the product the rows do not."""
    titles = [level.name for level in levels]
    open_ = [at for at, level in enumerate(levels) if level.share(_is_period) < 0.5]
    identified = any(
        column.filled.any()
        and (
            names_field(name, IDENTIFYING_FIELDS)
            or key(name) in _OF_CUSTOMERS
            or column.share(lambda cell: "@" in cell) > 0.5
        )
        for name, column in columns.items()
    )
    if not identified and not (open_ and _has_one_price(levels[open_[-1]], columns)):
        customer = _customers_level([levels[at] for at in open_])
        if customer is not None:
            titles[open_[customer]] = "Customer"
            for at in open_[customer + 1 :]:
                if _recurs(levels[at], levels[open_[customer]]):
                    titles[at] = "Product"
    elif open_ and not any(names_field(name, ("product",)) for name in columns):
        titles[open_[-1]] = "Product"
        if len(open_) > 1:
            titles[open_[0]] = "Category"
    return titles


def _products_and_categories(levels: Sequence[Column], outer: int, inner: int) -> list[Column]:
    """A row's product is its innermost heading, however deep that is."""
    sorted_out, product = list(levels), levels[outer]
    for level in levels[outer + 1 : inner + 1]:
        product = product.replaced(level.filled, level)
    sorted_out[outer] = levels[outer].only(levels[outer + 1].filled)
    sorted_out[inner] = replace(product, name=levels[inner].name)
    return sorted_out


def _is_period(label: str) -> bool:
    dated = is_date(label) or is_date(f"1 {label}") or is_date(f"{label}-01")
    return dated or bool(re.fullmatch(r"(q[1-4]|week \d+)?\W*(20\d\d)?", label, re.IGNORECASE))


def _has_one_price(level: Column, columns: Mapping[str, Column]) -> bool:
    """As each product does, where the rows name none."""
    prices = [column for name, column in columns.items() if names_field(name, ("unit_price",))]
    if not prices or any(names_field(name, ("product", "product_name")) for name in columns):
        return False
    repeated = len(level) >= 2 * len(level.values) and len(prices[0].values) > 1
    return repeated and not _recurs(level, prices[0])


def _recurs(inner: Column, outer: Column) -> bool:
    return bool(varies(groups(inner.codes), outer.codes, inner.filled).any())


def _customers_level(levels: Sequence[Column]) -> int | None:
    """Customers may stand over their jobs or items, or under a region. In doubt, none is."""
    whole = [
        at for at, level in enumerate(levels) if not at or level.filled[levels[0].filled].all()
    ]
    if len(whole) < 2:
        return next(iter(whole), None)
    personal = [at for at in whole if levels[at].share(_is_personal) > 0.6]
    return personal[0] if len(personal) == 1 else None


def _is_personal(label: str) -> bool:
    parts = label.split()
    return "@" in label or (1 < len(parts) < 5 and parts[-1][0].isupper())

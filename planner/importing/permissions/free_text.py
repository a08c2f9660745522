"""Which other columns may hold an objection, and how literally to take each."""

import re
from collections.abc import Iterator

from planner.importing.fields import OWN_NAME_FIELDS
from planner.importing.formats.column import Column
from planner.importing.parsed import FileKind
from planner.importing.permissions.consent import is_in_order, subscription
from planner.importing.permissions.headers import (
    PAYMENTS,
    is_about_something_else,
    is_status,
    named_channels,
)
from planner.importing.permissions.remarks import (
    EMAIL,
    MAIL,
    PHONE,
    RemarkColumn,
    Setting,
    objections,
)
from planner.importing.permissions.vocabulary import shape, words
from planner.importing.recognition.mapping import Mapped

_MOST_STATUSES = 30
_TAGS = re.compile(r"\b(tags?|labels?|flags?|groups?|segments?|lists?|codes?|reason)\b")
_NOTES = re.compile(
    r"\b(notes?|comments?|remarks?|memo|misc|miscellaneous|notiz(en)?|bemerkung(en)?|kommentar"
    r"|commentaires?|remarques?|notas?|observaciones|opmerking(en)?)\b"
)
_NEVER_READ = re.compile(r"\b(url|link|token|source|page|subject|campaign|activity|utm|referrer)\b")
_OF_THINGS = re.compile(
    r"\b(products?|items?|brand|sku|favou?rites?|interests?|employer|company|organi[sz]ation"
    r"|business|street|city|town|name|nickname|occupation|books?|album|purchased?|bought)\b"
)
_OF_ORDERS = re.compile(r"\b(order|deliver(y|ies)|shipping|shipment|fulfil+ment|gift|line ?item)")
_OF_PLANS = re.compile(r"\b(plan|box|club|magazine|membership|premium|course|podcast|youtube)")
_OF_THE_PERSON = re.compile(
    r"((customer|contact|member|subscriber|donor|list|mailing) ?)?(status|statut|estado|stato)"
)


def undeliverable_channel(mapped: Mapped) -> str:
    return MAIL if "address" in mapped else EMAIL


def remark_columns(mapped: Mapped) -> Iterator[tuple[Column, Setting]]:
    listing = mapped.layout.kind is FileKind.CUSTOMERS
    columns = mapped.table.columns
    for field in (
        *OWN_NAME_FIELDS,
        *(("company", "address", "address2", "city") if listing else ()),
    ):
        if field in mapped.fields:
            yield columns[mapped.fields[field]], Setting(RemarkColumn.NAME)
    for field, channel in (("email", EMAIL), ("phone", PHONE)) if listing else ():
        # A remark beside an address or number is set off by a space.
        if field in mapped.fields and " " in "".join(mapped[field].values.tolist()):
            yield columns[mapped.fields[field]], Setting(RemarkColumn.NAME, (channel,))
    if "status" in mapped.fields:
        yield mapped["status"], Setting(RemarkColumn.STATUS, bounces=False)
    for column in mapped.unused:
        if setting := _setting(mapped, column, listing):
            yield column, setting


def _setting(mapped: Mapped, column: Column, listing: bool) -> Setting | None:
    name = words(column.name)
    noted = _NOTES.search(name)
    if not noted and (_NEVER_READ.search(name) or is_about_something_else(column.name)):
        return None
    channels = tuple(named_channels(column.name))
    if not channels and "address" in name:
        channels = (MAIL,)
    of_a_sale = PAYMENTS.search(name) or _OF_ORDERS.search(name)
    if _OF_THINGS.search(name) and not (noted or is_status(column.name)):
        return Setting(RemarkColumn.NAME) if listing else None
    mailing = _holds_subscriptions(column)
    if not listing:
        if noted:
            return None if of_a_sale else Setting(RemarkColumn.ORDER_NOTE, bounces=False)
        if not (mailing or is_status(column.name) or "tags" in name):
            return None
        return Setting(
            RemarkColumn.STATUS, channels, bounces=bool(mailing or channels) and not of_a_sale
        )
    if _OF_ORDERS.search(name) and not channels:
        return Setting(RemarkColumn.ORDER_NOTE, bounces=False)
    status = is_status(column.name) or _TAGS.search(name) or _holds_statuses(column)
    return Setting(
        RemarkColumn.STATUS if status and not noted else RemarkColumn.NOTE,
        channels,
        bounces=not of_a_sale,
        undeliverable=EMAIL if mailing else undeliverable_channel(mapped),
    )


def _holds_subscriptions(column: Column) -> bool:
    return (
        len(column.values) <= _MOST_STATUSES
        and any(subscription(cell) or shape(cell) in ("O", "B", "b") for cell in column.values)
        and not PAYMENTS.search(words(column.name))
    )


def _holds_statuses(column: Column) -> bool:
    few = len(column.values) <= _MOST_STATUSES
    return _holds_subscriptions(column) or (few and any(map(is_in_order, column.values)))


def subscribed_channels(column: Column, setting: Setting) -> tuple[str, ...]:
    """What “subscribed” is consent to in a column whose name does not say that it is consent."""
    name = words(column.name)
    if setting.text is not RemarkColumn.STATUS or len(column.values) > _MOST_STATUSES:
        return ()
    if _TAGS.search(name) and not is_status(column.name):
        return ()
    if _OF_PLANS.search(name) or PAYMENTS.search(name) or not setting.bounces:
        return ()
    cells = [cell for cell in column.values if cell]
    known = sum(bool(subscription(cell) or objections(cell, setting)) for cell in cells)
    if setting.channels or _OF_THE_PERSON.fullmatch(name) or known > max(1, len(cells) / 2):
        return setting.channels or (EMAIL,)
    return ()

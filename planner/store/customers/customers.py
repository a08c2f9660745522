"""Looking customers up."""

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from sqlmodel import Session, col, func, not_, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from planner.common.entry import require
from planner.common.errors import ChangedMeanwhileError
from planner.common.units import MINOR, day_date
from planner.domain.customer import CustomerCard, CustomerScore, PastOrder
from planner.domain.person import DETAIL_FIELDS
from planner.store.db.sql import run
from planner.store.tables.people import Customer, Identity, Placeholder, Profile


def get(db: Session, who: int | str) -> Customer:
    """By key, or by what a user would type: any id or e-mail address they have had."""
    if isinstance(who, int):
        if customer := db.get(Customer, who):
            return customer
        raise ChangedMeanwhileError
    found = named(db, who)
    require(bool(found), f"No customer has the id or e-mail address “{who}”.")
    labels = ", ".join(customer.label for customer in found)
    require(len(found) == 1, f"“{who}” could be any of {labels}. Name one of these.")
    return found[0]


def named(db: Session, who: str) -> list[Customer]:
    """The first few that fit best."""
    who = who.strip()
    email, living = func.lower(who), select(Identity.customer_id).where(not_(Identity.erased))
    real = Profile.email != "", col(Profile.email).not_in(select(Placeholder.detail))
    for query in (
        select(Customer.id).where(Customer.label == who),
        living.where(or_(Identity.ref == who, Identity.source + ":" + Identity.ref == who)),
        select(Customer.id).where(Customer.email == email, Customer.email != ""),
        living.join(Profile).where(Profile.email == email, *real),
    ):
        if keys := db.exec(query.distinct().limit(9)).all():
            return [db.get_one(Customer, key) for key in keys]
    return []


def identities(customer: int) -> SelectOfScalar[int]:
    """A query for their ids."""
    return select(Identity.id).where(Identity.customer_id == customer)


def cards(
    db: Session, keys: list[int], scored: Mapping[int, Mapping[str, Any]] | None = None
) -> tuple[CustomerCard, ...]:
    """`scored` is from `scores.of_customers`."""
    people = {row.id: row for row in db.exec(select(Customer).where(col(Customer.id).in_(keys)))}
    scores = {
        key: CustomerScore(*(figures[field.name] for field in fields(CustomerScore)))
        for key, figures in (scored or {}).items()
    }
    return tuple(
        CustomerCard(
            key=person.id,
            label=person.label,
            details={field: getattr(person, field) for field in DETAIL_FIELDS},
            attributes=json.loads(person.attributes or "{}"),
            orders=person.orders,
            sales=person.sales / MINOR,
            last_order=None if person.last_day is None else day_date(person.last_day),
            score=scores.get(person.id),
        )
        for person in filter(None, map(people.get, keys))
    )


def past_orders(db: Session, customer: int, most: int) -> tuple[PastOrder, ...]:
    """Latest first."""
    rows = run(
        db,
        """SELECT o.day, o.amount, o.cancelled,
                  o.refunded + (SELECT total(amount) FROM refund WHERE order_id = o.id),
                  (SELECT group_concat(coalesce(nullif(name, ''), product), ', ')
                   FROM order_line WHERE order_id = o.id)
           FROM identity i JOIN orders o ON o.identity_id = i.id
           WHERE i.customer_id = :customer AND o.replaced_by IS NULL AND NOT o.repeats
           ORDER BY o.day DESC, o.id DESC LIMIT :most""",
        customer=customer,
        most=most,
    )
    return tuple(
        PastOrder(day_date(day), amount / MINOR, bool(cancelled), refunded / MINOR, products or "")
        for day, amount, cancelled, refunded, products in rows
    )

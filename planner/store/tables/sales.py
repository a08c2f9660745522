"""Orders, their lines and refunds, and what products cost."""

from sqlalchemy import Index
from sqlmodel import Field

from planner.store.tables.base import Keyed, Row


class Order(Keyed, table=True):
    """One version of an order. The current one has no `replaced_by`."""

    __tablename__ = "orders"
    __table_args__ = (Index(None, "ref", "source"),)

    source: str
    ref: str
    """The shop's order id, else a key made of customer, day, amount and occurrence."""
    identity_id: int | None = Field(foreign_key="identity.id", index=True)
    day: int
    amount: int
    """After the discount, before refunds."""
    total: int
    """What the customer paid, with tax and shipping."""
    discount: int
    code: str
    refunded: int
    """Refunds with no date of their own, which count from the order's."""
    cancelled: bool
    import_id: int = Field(foreign_key="imports.id")
    confirmed_by: int = Field(foreign_key="imports.id")
    """The furthest-reaching import that holds this version."""
    replaced_by: int | None = Field(foreign_key="imports.id")
    repeats: bool = False
    """Derived: a payment for an order that a store's export also holds."""


class OrderLine(Keyed, table=True):
    __tablename__ = "order_line"

    order_id: int = Field(foreign_key="orders.id", index=True, ondelete="CASCADE")
    product: str
    name: str
    category: str
    brand: str
    quantity: float
    amount: int
    gross: int | None
    """Before discounts. Where it is unknown, the order's lines share its discount by amount."""


class Refund(Keyed, table=True):
    __table_args__ = (Index(None, "ref", "source", unique=True),)

    source: str
    ref: str
    """A key made of order, customer, day, amount and occurrence."""
    order_ref: str
    identity_id: int | None = Field(foreign_key="identity.id", index=True)
    day: int
    amount: int
    import_id: int = Field(foreign_key="imports.id")
    order_id: int | None = Field(index=True)
    """Derived, since the order may arrive in a later file."""


class ProductCost(Keyed, table=True):
    """A `UnitCost` as one file gave it."""

    __tablename__ = "product_cost"

    code: str
    name: str
    variant: str
    cost: float | None
    import_id: int = Field(foreign_key="imports.id")


class DailyTotal(Row, table=True):
    __tablename__ = "daily_total"

    day: int = Field(primary_key=True)
    orders: int
    sales: int

"""The names that `--map FIELD=COLUMN` takes."""

from collections.abc import Mapping

from planner.common.person import DETAIL_FIELDS, NAME_FIELDS
from planner.importing.parsed import Kind

AMOUNT_FIELDS = ("amount", "line_total", "order_total")
"""`line_total` always adds up, `order_total` counts once an order, and `amount` is decided."""

MONEY_FIELDS = (*AMOUNT_FIELDS, "discount", "refunded", "tax", "shipping", "tip")
ORDER_FIELDS = (
    "date",
    *AMOUNT_FIELDS,
    "order_id",
    "product",
    "product_name",
    "category",
    "brand",
    "quantity",
    "unit_price",
    "discount",
    "code",
    "refunded",
    "tax",
    "shipping",
    "tip",
    "currency",
    "status",
    "payment_status",
    "type",
    "cancelled",
)
IDENTIFYING_FIELDS = ("customer_id", "email", "name", *NAME_FIELDS)
PERSON_FIELDS = ("customer_id", "name", *DETAIL_FIELDS, "house_number")
PERMISSION_FIELDS = (
    "do_not_contact",
    "may_contact",
    "mail_opt_out",
    "email_opt_out",
    "sms_opt_out",
    "phone_opt_out",
    "mail_consent",
    "email_consent",
    "sms_consent",
    "phone_consent",
)

FIELDS: Mapping[Kind, tuple[str, ...]] = {
    Kind.ORDERS: ("customer_id", *ORDER_FIELDS, *PERSON_FIELDS[1:], *PERMISSION_FIELDS),
    Kind.CUSTOMERS: (*PERSON_FIELDS, *PERMISSION_FIELDS),
}

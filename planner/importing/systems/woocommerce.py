"""WooCommerce's two export plug-ins, and its built-in report and export of products."""

from dataclasses import replace

from planner.importing.parsed import FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import Layout, Signature, columns, names

ADVANCED_ORDER_EXPORT = Layout(
    "woocommerce",
    "WooCommerce orders",
    FileKind.ORDERS,
    columns(
        order_id="order number, order id",
        customer_id="customer user id",
        date="order date, paid date",
        status="order status",
        order_total="order total amount, order subtotal amount",
        tax="order total tax amount",
        shipping="order shipping amount",
        discount="cart discount amount",
        code="coupon code",
        refunded="order refund amount",
        currency="currency, order currency",
        product="sku",
        product_name="item name, product name",
        category="category",
        quantity="quantity",
        unit_price="item cost",
        email="email billing, customer user email",
        first_name="first name billing",
        last_name="last name billing",
        name="full name billing",
        company="company billing",
        phone="phone billing",
        address="address 1 billing, address 1&2 billing",
        address2="address 2 billing",
        city="city billing",
        state="state code billing, state name billing",
        postcode="postcode billing",
        country="country code billing, country name billing",
    ),
    Signature(
        typical=names(
            "order total amount, order subtotal amount, order total tax amount, "
            "order refund amount, cart discount amount, email billing, first name billing, "
            "last name billing, postcode billing, address 1&2 billing"
        ),
        at_least=2,
    ),
    spares=columns(email="customer user email"),
    delivery=columns(
        first_name="first name shipping",
        last_name="last name shipping",
        address="address 1 shipping, address 1&2 shipping",
        address2="address 2 shipping",
        city="city shipping",
        state="state code shipping",
        postcode="postcode shipping",
        country="country code shipping",
    ),
    nobody=names("0, guest"),
    # As in WooCommerce's own reports, "on-hold" is a sale and "pending" an unfinished checkout.
    unpaid=names("pending, wc-pending, pending payment"),
    before_discount=names("order subtotal amount, order subtotal"),
)

_ORDER_IMPORT_EXPORT = replace(
    ADVANCED_ORDER_EXPORT,
    columns=columns(
        order_id="order number, order id",
        customer_id="customer id, customer user",
        date="order date, paid date",
        status="status",
        order_total="order total, order subtotal",
        tax="tax total",
        shipping="shipping total",
        discount="discount total",
        refunded="refunded total, refund total",
        currency="order currency",
        email="billing email, customer email",
        first_name="billing first name",
        last_name="billing last name",
        company="billing company",
        phone="billing phone",
        address="billing address 1",
        address2="billing address 2",
        city="billing city",
        state="billing state",
        postcode="billing postcode",
        country="billing country",
    ),
    signature=Signature(
        names("order date, status"),
        names(
            "customer user, order currency, order key, paid date, shipping total, tax total, "
            "discount total, billing first name, billing postcode, billing email"
        ),
        at_least=4,
    ),
    spares=columns(email="customer email"),
    delivery=columns(
        first_name="shipping first name",
        last_name="shipping last name",
        address="shipping address 1",
        address2="shipping address 2",
        city="shipping city",
        state="shipping state",
        postcode="shipping postcode",
        country="shipping country",
    ),
)

_ANALYTICS = Layout(
    "woocommerce",
    "WooCommerce's Analytics report",
    FileKind.ORDERS,
    columns(order_id="order #", date="date", name="customer", amount="net sales", status="status"),
    Signature(
        names("customer"),
        names(
            "n. revenue (formatted), customer type, product(s), items sold, coupon(s), attribution"
        ),
        at_least=4,
    ),
    refusal="It has only a name for each customer, so it cannot give a mailing list. Export the "
    "orders with their billing details, using the plug-in Advanced Order Export For WooCommerce.",
)

_PRODUCTS = Layout(
    "woocommerce",
    "WooCommerce's export of products",
    FileKind.COSTS,
    columns(product="sku", product_name="name") | {"cost": plain.COSTS.columns["cost"]},
    Signature(
        typical=names(
            "published, is featured?, visibility in catalog, short description, tax status, "
            "in stock?, regular price, sold individually?"
        ),
        at_least=3,
    ),
    refusal="It has no sales and no customers.",
)

LAYOUTS = (_ORDER_IMPORT_EXPORT, ADVANCED_ORDER_EXPORT, _ANALYTICS, _PRODUCTS)

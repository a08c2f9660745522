"""The exports of shop systems. A file has the first layout whose signature it fits."""

from planner.importing.layout import Layout
from planner.importing.systems import (
    etsy,
    klaviyo,
    mailchimp,
    own,
    shopify,
    square,
    stripe,
    woocommerce,
)

LAYOUTS: tuple[Layout, ...] = (
    shopify.ORDERS,
    shopify.CUSTOMERS,
    *woocommerce.LAYOUTS,
    square.TRANSACTIONS,
    square.DIRECTORY,
    etsy.ORDERS,
    stripe.PAYMENTS,
    *mailchimp.LAYOUTS,
    klaviyo.PROFILES,
    own.CUSTOMERS,
)

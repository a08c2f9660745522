"""The exports of shop systems. A file has the first layout whose signature it fits."""

from planner.importing.recognition.layout import Layout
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
    # First, since it carries other systems' columns as attributes.
    own.CUSTOMERS,
    shopify.ORDERS,
    shopify.CUSTOMERS,
    *woocommerce.LAYOUTS,
    square.TRANSACTIONS,
    square.DIRECTORY,
    etsy.ORDERS,
    stripe.PAYMENTS,
    *mailchimp.LAYOUTS,
    klaviyo.PROFILES,
)

"""The exports of shop systems. A file has the first layout whose signature it fits."""

from planner.importing.formats.table import Table
from planner.importing.recognition.layout import Layout
from planner.importing.systems import (
    ebay,
    etsy,
    klaviyo,
    mailchimp,
    own,
    paypal,
    quickbooks,
    shopify,
    square,
    squarespace,
    stripe,
    wix,
    woocommerce,
    woocommerce_translated,
)

LAYOUTS: tuple[Layout, ...] = (
    # First, since it carries other systems' columns as attributes.
    own.CUSTOMERS,
    *shopify.LAYOUTS,
    *woocommerce.LAYOUTS,
    *square.LAYOUTS,
    *etsy.LAYOUTS,
    *stripe.LAYOUTS,
    *mailchimp.LAYOUTS,
    klaviyo.PROFILES,
    *paypal.LAYOUTS,
    *ebay.LAYOUTS,
    *squarespace.LAYOUTS,
    *wix.LAYOUTS,
    *quickbooks.LAYOUTS,
)


def fitting(table: Table) -> list[Layout]:
    found = [layout for layout in LAYOUTS if layout.signature and layout.signature.fits(table)]
    return found or woocommerce_translated.fitting(table.header)

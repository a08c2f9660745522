"""Klaviyo's profiles."""

from planner.importing import plain
from planner.importing.layout import Layout, Signature, names
from planner.importing.parsed import Kind

PROFILES = Layout(
    "klaviyo",
    "Klaviyo profiles",
    Kind.CUSTOMERS,
    {
        **plain.PERSON,
        "customer_id": names("klaviyo id"),
        "state": plain.PERSON["state"] + names("state / region, region"),
    },
    Signature(
        typical=names(
            "klaviyo id, email marketing consent, email suppressions, "
            "email marketing consent timestamp"
        ),
        at_least=2,
    ),
)

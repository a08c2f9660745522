"""Klaviyo's profiles."""

from planner.importing.parsed import FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import Layout, Signature, names

PROFILES = Layout(
    "klaviyo",
    "Klaviyo profiles",
    FileKind.CUSTOMERS,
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
    own_consent=names("email marketing consent, sms marketing consent, sms consent"),
    suppressions=names("email suppressions"),
)

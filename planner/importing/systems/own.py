"""The list that `planner customers` writes."""

from dataclasses import replace

from planner.importing.recognition import plain
from planner.importing.recognition.layout import Signature, names

CUSTOMERS = replace(
    plain.CUSTOMERS,
    system="a Campaign Planner customer list",
    signature=Signature(names("customer id, may mail, may email, opted out")),
    own_consent=names("may email, may sms"),
    no_means_never=True,
    opt_outs_in_notes=False,
)

"""What a list to send holds: only what its channel needs."""

from collections.abc import Sequence

import pandas as pd

from planner.domain.channel import Channel
from planner.domain.person import ADDRESS_FIELDS, NAME_FIELDS
from planner.exporting.formats import Format

RECOMMENDED = "recommended_"
_NEEDS = {
    Channel.MAIL: (*NAME_FIELDS, *ADDRESS_FIELDS),
    Channel.EMAIL: ("email", "first_name", "last_name"),
    Channel.SMS: ("phone", "first_name", "last_name"),
    Channel.PHONE: ("phone", *NAME_FIELDS),
    Channel.OTHER: (),
}
_EMAIL_HEADERS = {Format.MAILCHIMP: "Email Address", Format.KLAVIYO: "Email"}


def sending_list(addressees: pd.DataFrame, channels: Sequence[Channel]) -> pd.DataFrame:
    """Where a campaign has several channels, each row shows only what its own needs."""
    table = addressees[["label"]].rename(columns={"label": "customer_id"})
    # Someone known by an earlier e-mail address has it for an id, and it may have been blocked.
    by_email = (addressees["channel"] == Channel.EMAIL) & table["customer_id"].str.contains("@")
    table["customer_id"] = table["customer_id"].mask(by_email, addressees["email"])
    for field in dict.fromkeys(field for channel in channels for field in _NEEDS[channel]):
        needing = [channel for channel in channels if field in _NEEDS[channel]]
        table[field] = addressees[field].where(addressees["channel"].isin(needing), "")
    extras = ["channel"] * (len(channels) > 1) + ["offer"] + ["code"] * any(addressees["code"])
    extras += [column for column in addressees.columns if column.startswith(RECOMMENDED)]
    return table.assign(**{column: addressees[column] for column in extras})


def service_list(addressees: pd.DataFrame, service: Format) -> pd.DataFrame:
    """It has no consent column, which the service would take for proof of an opt-in."""
    headers = {
        "email": _EMAIL_HEADERS[service],
        "first_name": "First Name",
        "last_name": "Last Name",
    }
    table = sending_list(addressees, [Channel.EMAIL])
    return table[[*headers, *table.columns.drop(list(headers))]].rename(columns=headers)

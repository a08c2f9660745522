"""What a list to send holds: only what its channel needs."""

import pandas as pd

from planner.common.channel import Channel
from planner.common.person import ADDRESS_FIELDS, NAME_FIELDS
from planner.exporting.formats import Format

_NEEDS = {
    Channel.MAIL: (*NAME_FIELDS, *ADDRESS_FIELDS),
    Channel.EMAIL: ("email", "first_name", "last_name"),
    Channel.SMS: ("phone", "first_name", "last_name"),
    Channel.PHONE: ("phone", *NAME_FIELDS),
    Channel.OTHER: (),
}
_EMAIL_HEADERS = {Format.MAILCHIMP: "Email Address", Format.KLAVIYO: "Email"}


def sending_list(addressees: pd.DataFrame, channel: Channel) -> pd.DataFrame:
    needed = addressees[["label", *_NEEDS[channel], "offer"]]
    return needed.rename(columns={"label": "customer_id"})


def service_list(addressees: pd.DataFrame, service: Format) -> pd.DataFrame:
    """It has no consent column, which the service would take for proof of an opt-in."""
    headers = {
        "email": _EMAIL_HEADERS[service],
        "first_name": "First Name",
        "last_name": "Last Name",
    }
    table = sending_list(addressees, Channel.EMAIL)
    return table[[*headers, *table.columns.drop(list(headers))]].rename(columns=headers)

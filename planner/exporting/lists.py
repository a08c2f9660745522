"""What a list to send holds: only what its channel needs."""

import pandas as pd

from planner.common.channel import Channel
from planner.common.person import ADDRESS_FIELDS, NAME_FIELDS

_NEEDS = {
    Channel.MAIL: (*NAME_FIELDS, *ADDRESS_FIELDS),
    Channel.EMAIL: ("email", "first_name", "last_name"),
    Channel.SMS: ("phone", "first_name", "last_name"),
    Channel.PHONE: ("phone", *NAME_FIELDS),
    Channel.OTHER: (),
}


def sending_list(addressees: pd.DataFrame, channel: Channel, offer: str) -> pd.DataFrame:
    needed = addressees[["label", *_NEEDS[channel]]]
    return needed.rename(columns={"label": "customer_id"}).assign(offer=offer)

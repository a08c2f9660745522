"""An address as lines, in the order that its country's post expects."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from planner.domain.person import ADDRESS_FIELDS, NAME_FIELDS
from planner.exporting.countries import country_code, country_name

_POSTCODE_LAST = {
    "US", "CA", "AU", "NZ", "PR", "IN", "JP", "KR", "CN", "TW", "SG", "HK", "TH", "ID", "VN",
}  # fmt: skip
_POSTCODE_ALONE = {"GB", "IE", "GG", "JE", "IM", "ZA", "MT"}
_PROVINCE_AFTER_TOWN = {"IT", "ES", "MX", "BR", "AR", "MY"}
_BRITISH = re.compile(r"(?i)[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}")


class Label(NamedTuple):
    customer_id: str
    lines: list[str]


def labels(addressees: pd.DataFrame, home: str) -> Iterator[Label]:
    """`home` is the code of the country that needs no line, or "" if it is not known."""
    for customer_id, *details in addressees[["label", *NAME_FIELDS, *ADDRESS_FIELDS]].to_numpy():
        first, last, company, address, address2, city, state, postcode, written = details
        country = country_code(written)
        lines = [
            f"{first} {last}",
            company,
            *address.splitlines(),
            *address2.splitlines(),
            *_town(city, state, postcode, country or home or _likely_country(state, postcode)),
            "" if country == home else country_name(country),
        ]
        yield Label(customer_id, [" ".join(line.split()) for line in lines if line.strip()])


def home_country(addressees: pd.DataFrame) -> str:
    """That of most of the list. Blanks count, since shops often fill it in only for abroad."""
    counts = Counter(map(country_code, addressees["country"].tolist()))
    return next((code for code, count in counts.items() if count > len(addressees) / 2), "")


def _likely_country(state: str, postcode: str) -> str:
    if _BRITISH.fullmatch(postcode):
        return "GB"
    return "US" if state else ""


def _town(city: str, state: str, postcode: str, country: str) -> list[str]:
    postcode = postcode.upper()
    if country in _POSTCODE_ALONE:
        # Royal Mail wants the town in capitals, and no county.
        return [city.upper(), postcode] if country == "GB" else [city, state, postcode]
    if country in _POSTCODE_LAST:
        return [f"{city} {state} {postcode}"]
    if country in _PROVINCE_AFTER_TOWN:
        return [f"{postcode} {city} {state}"]
    return [f"{postcode} {city}"]

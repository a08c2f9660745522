"""What can be known of a person, besides their orders."""

NAME_FIELDS = ("first_name", "last_name", "company")
ADDRESS_FIELDS = ("address", "address2", "city", "state", "postcode", "country")
DETAIL_FIELDS = (*NAME_FIELDS, "email", "phone", *ADDRESS_FIELDS)
DERIVED = "c-"
"""Starts the id that we make, of twelve more characters, for someone who came with none."""
DETAIL_LABELS = {
    "first_name": "First name",
    "last_name": "Last name",
    "company": "Company",
    "email": "E-mail",
    "phone": "Phone",
    "address": "Address",
    "address2": "Address 2",
    "city": "Town",
    "state": "State",
    "postcode": "Postcode",
    "country": "Country",
}


def full_name(first_name: str, last_name: str, company: str) -> str:
    return f"{first_name} {last_name}".strip() or company

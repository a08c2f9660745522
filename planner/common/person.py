"""What can be known of a person, besides their orders."""

NAME_FIELDS = ("first_name", "last_name", "company")
ADDRESS_FIELDS = ("address", "address2", "city", "state", "postcode", "country")
DETAIL_FIELDS = (*NAME_FIELDS, "email", "phone", *ADDRESS_FIELDS)


def full_name(first_name: str, last_name: str, company: str) -> str:
    return f"{first_name} {last_name}".strip() or company

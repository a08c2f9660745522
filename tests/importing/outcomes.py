"""What a parsed file comes to."""


def sales(parsed):
    """The orders that count, and their net sales in major units."""
    assert not parsed.rejected
    last = parsed.reconciliation[-1]
    return last.orders, last.amount / 100


def buyers(parsed):
    people = parsed.people
    return sorted((people.first_name + " " + people.last_name).str.strip())


def said(parsed):
    return " ".join(parsed.notices)

"""Rows as the exports of a till, of Shopify and of Mailchimp, or as a bare list of opt-outs."""

import csv
import io
from random import Random
from typing import NamedTuple

from tests.customers.consent.cast import ALL, BOUNCED, NEVER, NO, OUT, YES, Row, written

_WORDS = {
    YES: "yes",
    NO: "no",
    NEVER: "never subscribed",
    OUT: "unsubscribed",
    BOUNCED: "bounced",
}
_MAILCHIMP = {YES: "subscribed", NEVER: "nonsubscribed", OUT: "unsubscribed", BOUNCED: "cleaned"}


class File(NamedTuple):
    layout: str
    """A key of `_LAYOUTS`: a system and a kind of file."""
    rows: tuple[Row, ...]
    number: int
    """With the same number it is the same file."""

    def __repr__(self):
        return f"{self.layout} {self.number}: {' '.join(map(repr, self.rows))}"

    @property
    def bare(self):
        return self.layout == "bare opt-outs"

    def system(self, row):
        """Blank where the row describes no customer."""
        describes = not self.bare and (self.layout, row.answer) not in _ONLY_BLOCKING
        return self.layout.split()[0] if describes else ""

    def save(self, folder):
        random = Random(self.number)
        lines = [
            _LAYOUTS[self.layout](row, written(row.details, random), f"{self.number}-{place}")
            for place, row in enumerate(self.rows)
        ]
        text = io.StringIO()
        writer = csv.DictWriter(text, list({column: 0 for line in lines for column in line}))
        if not self.bare:
            writer.writeheader()
        writer.writerows(lines)
        start = _MAILCHIMP[self.rows[0].answer] if self.layout == "mailchimp list" else "export"
        path = folder / f"{start}_{self.number}.csv"
        # Blank lines tell a new file from an old one with the same rows.
        path.write_text(text.getvalue() + "\r\n" * self.number, encoding="utf-8", newline="")
        return path


def _till_list(row, fields, _):
    line = {"customer_id": row.record, **fields}
    if row.channel == ALL:
        return line | {"do_not_contact": "yes"}
    if row.channel in ("mail", "phone"):
        return line | {f"{row.channel}_opt_out": "yes"}
    if not row.answer:
        return line
    column = f"{row.channel}_consent"
    return line | {column: _WORDS[row.answer], f"{column}_date": row.day}


def _till_orders(row, fields, number):
    order = {"order_id": number, "customer_id": row.record, "date": row.order_day, "amount": 40}
    return order | fields | {"accepts_marketing": _WORDS.get(row.answer)}


def _shopify_list(row, fields, _):
    answers = {row.channel: _WORDS.get(row.answer)}
    return {
        "Customer ID": row.record,
        "First Name": fields["first_name"],
        "Last Name": fields["last_name"],
        "Email": fields["email"],
        "Accepts Email Marketing": answers.get("email"),
        "Default Address Address1": fields["address"],
        "Default Address Address2": fields["address2"],
        "Default Address City": fields["city"],
        "Default Address Zip": fields["postcode"],
        "Phone": fields["phone"],
        "Accepts SMS Marketing": answers.get("sms"),
        "Note": "Do not contact" if row.channel == ALL else "",
    }


def _shopify_orders(row, fields, number):
    return {
        "Name": f"#{number}",
        "Email": fields["email"],
        "Financial Status": "paid",
        "Accepts Marketing": _WORDS.get(row.answer),
        "Subtotal": "40.00",
        "Created at": f"{row.order_day} 12:00:00 +0000",
        "Billing Name": f"{fields['first_name']} {fields['last_name']}",
        "Billing Address1": fields["address"],
        "Billing Address2": fields["address2"],
        "Billing City": fields["city"],
        "Billing Zip": fields["postcode"],
        "Billing Phone": fields["phone"],
    }


def _mailchimp_list(row, fields, number):
    line = {
        "Email Address": fields["email"],
        "First Name": fields["first_name"],
        "Last Name": fields["last_name"],
        "MEMBER_RATING": 2,
        "LEID": number,
    }
    return line | ({"UNSUB_TIME": f"{row.day} 12:00:00"} if row.day else {})


def _bare(row, fields, _):
    place = (fields[part] for part in ("address", "address2", "city", "postcode"))
    address = ", ".join(filter(None, (row.details.name, *place)))
    return {"entry": row.record or fields["email"] or fields["phone"] or address}


_ONLY_BLOCKING = {("mailchimp list", OUT), ("mailchimp list", BOUNCED)}
_LAYOUTS = {
    "till list": _till_list,
    "till orders": _till_orders,
    "shopify list": _shopify_list,
    "shopify orders": _shopify_orders,
    "mailchimp list": _mailchimp_list,
    "bare opt-outs": _bare,
}

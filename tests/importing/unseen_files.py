"""A shop written as a file that a careful person could read, or see to be ambiguous."""

import csv
import io
import random
from dataclasses import dataclass
from datetime import date, timedelta

from tests.importing.unseen_truth import GOODS, WALK_IN, Shop, random_shop
from tests.importing.unseen_words import SORTS, random_header

STAFF = ["Tom Webb", "Rita Marsh", "Sam Cole"]
DATES = ["%Y-%m-%d", "%Y-%m-%d 14:05:00", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"]
MONEY = {"amount", "total", "subtotal", "discount", "tax", "shipping", "fee", "payout", "refunded"}
MONEY |= {"price", "line", "cost", "lifetime"}
CHARGES = ("discount", "tax", "shipping")


@dataclass(frozen=True)
class Written:
    shop: Shop
    sort: str
    header: dict[str, str]
    """Each column's name, by its role."""
    text: str
    strange_cancellation: str
    """The file's word for a cancelled order, if it is in a language that we do not claim."""


def random_file(seed: int, number: int) -> Written:
    rng = random.Random(f"{seed} {number}")
    sort = SORTS[number % len(SORTS)]
    shop = random_shop(rng, selling=rng.random() < 0.75)
    roles = _person_roles(rng, shop)
    if shop.orders:
        roles += _order_roles(rng, shop)
        extras = ["shipped", "cost", "weight", "points", "lifetime", "staff", "own_email"]
    else:
        extras = ["points", "lifetime", "staff", "own_email", "joined", "visits", "born"]
    roles += rng.sample(extras, rng.randint(0, 3))
    if rng.random() < 0.6:
        rng.shuffle(roles)
    header, statuses, strange = random_header(rng, roles, sort, _legible(shop, roles))
    rows = _order_rows(rng, shop, roles, statuses) if shop.orders else _customer_rows(rng, shop)
    return Written(shop, sort, header, _text(rng, header, rows), statuses["cancelled"] * strange)


def _person_roles(rng, shop):
    columns = {
        "ref": ["ref"],
        "name": rng.choice([["name"], ["first", "last"]]),
        "email": ["email"],
        "phone": ["phone"],
        "address": ["address"] if rng.random() < 0.2 else ["street", "city", "postcode"],
    }
    return [role for detail, roles in columns.items() if detail in shop.details for role in roles]


def _order_roles(rng, shop):
    charges = [role for role in CHARGES if any(getattr(order, role) for order in shop.orders)]
    by_line = rng.random() < 0.4
    roles = ["order", "date"] if by_line or rng.random() < 0.75 else ["date"]
    if by_line:
        roles += rng.choice([["product"], ["sku"], ["sku", "product"]])
        roles += rng.choice([["quantity", "price"], ["quantity", "price", "line"], ["line"]])
    if charges:
        roles += [*["subtotal"] * (rng.random() < 0.7), *charges, "total"]
    elif not by_line:
        roles.append("amount")
    elif rng.random() < 0.3:
        roles.append("total")
    if not by_line and rng.random() < 0.2:
        roles += rng.choice([["fee"], ["fee", "payout"]])
    if any(order.refunded for order in shop.orders):
        roles.append("refunded")
    if any(order.fate == "cancelled" for order in shop.orders) or rng.random() < 0.2:
        roles.append("status")
    return roles


def _legible(shop, roles):
    """Columns that change net sales, and that no sum in the file would give away."""
    if "subtotal" not in roles and set(roles) & set(CHARGES):
        return {"refunded", "total", *CHARGES}
    return {"refunded", *["tax"] * any(order.tax_inside for order in shop.orders)}


def _person_cells(rng, shop):
    cells = {WALK_IN: {}}
    for person in shop.people:
        spent = sum(order.total for order in shop.orders if order.buyer == person)
        code_first = not person.street[:1].isdigit()
        place = (person.postcode, person.city) if code_first else (person.city, person.postcode)
        cells[person] = vars(person) | {
            "name": f"{person.first} {person.last}".strip(),
            "address": person.street and f"{person.street}, {' '.join(place)}",
            "points": rng.randrange(900),
            "lifetime": spent + rng.randrange(1000, 60_000),
            "visits": rng.randint(1, 14),
            "joined": date(2021, 1, 1) + timedelta(rng.randrange(1200)),
            "born": date(1950, 1, 1) + timedelta(rng.randrange(18_000)),
        }
    return cells


def _shop_cells(rng):
    return {"staff": rng.choice(STAFF), "own_email": "hello@cornershop.example.com"}


def _customer_rows(rng, shop):
    cells = _person_cells(rng, shop)
    return [cells[person] | _shop_cells(rng) for person in shop.people]


def _order_rows(rng, shop, roles, statuses):
    people, ref = _person_cells(rng, shop), rng.choice(["{}", "#{}", "SO-{}", "2024/{}"])
    sku = rng.choice(["P-{}", "{}", "AB{}X"])
    by_line = "line" in roles or "price" in roles
    # With lines beside it, a subtotal is their sum.
    after_discount, repeating = rng.random() < 0.3 and not by_line, rng.random() < 0.7
    rows = []
    orders = sorted([*shop.orders, *shop.returns], key=lambda order: order.day)
    for order in orders[:: rng.choice([1, 1, -1])]:
        sent = order.fate != "cancelled" and order.total > 0 and rng.random() < 0.9
        fee = max(0, round(order.total * 0.029) + 30)
        common = people[order.buyer] | _shop_cells(rng)
        common |= {
            "order": ref.format(order.number),
            "date": order.day,
            "shipped": order.day + timedelta(rng.randint(1, 6)) if sent else "",
            "status": statuses[order.fate],
        }
        sums = {role: getattr(order, role) for role in (*CHARGES, "total", "refunded")} | {
            "amount": order.total,
            "subtotal": order.goods - order.discount * after_discount,
            "fee": fee,
            "payout": order.total - fee,
        }
        for at, line in enumerate(order.lines if by_line else order.lines[:1]):
            worth = line.quantity * line.price
            own = {
                "product": GOODS[line.product],
                "sku": sku.format(7010 + line.product * 13),
                "quantity": line.quantity,
                "price": line.price,
                "line": worth,
                "cost": round((worth if by_line else order.goods) * rng.uniform(0.3, 0.6)),
                "weight": round(rng.uniform(0.2, 6), 1),
            }
            rows.append(common | own | (sums if repeating or not at else {}))
    return rows


def _text(rng, header, rows):
    spelling, mark = rng.choice(DATES), rng.choice("..,")
    signed = rng.choice(["{}", "{}", "{} €" if mark == "," else "${}"])

    def cell(role, value):
        if isinstance(value, date):
            return value.strftime(spelling)
        if role in MONEY and value != "":
            return "-" * (value < 0) + signed.format(f"{abs(value) / 100:.2f}".replace(".", mark))
        return str(value).replace(".", mark) if isinstance(value, float) else value

    writer = csv.writer(text := io.StringIO(), delimiter=";" if mark == "," else ",")
    writer.writerow(header.values())
    writer.writerows([cell(role, row.get(role, "")) for role in header] for row in rows)
    return text.getvalue()

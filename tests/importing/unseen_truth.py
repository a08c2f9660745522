"""A small made-up shop, whose every figure is known."""

import random
from dataclasses import dataclass, replace
from datetime import date, timedelta

FIRST = "Anna Ben Clara David Emma Felix Grace Hugo Ines Jonas Karen Leo Maria Nora Oscar Paul"
LAST = "Adler Brook Costa Dunn Evans Fischer Garcia Hale Ito Jansen Klein Lopez Moreau Novak Olsen "
LAST += "Price Quinn Rossi Silva Turner Unger Vidal Weber Young"
GOODS = ["Green tea", "Oak tray", "Linen apron", "Candle", "Gift box", "Mug", "Soap", "Notebook"]
# Streets, how they take a house number, towns with their postcodes, and a phone number's shape.
PLACES = [
    (
        ["Elm Street", "Harbor Rd", "Maple Ave", "Mill Lane"],
        "{number} {street}",
        [("Portland", "04101"), ("Austin", "78701"), ("Denver", "80203"), ("Salem", "97301")],
        ["(207) 555-01{:02}", "+1 512 555 01{:02}", "303-555-01{:02}"],
    ),
    (
        ["High Street", "Church Road", "Orchard Close", "Station Rd"],
        "{number} {street}",
        [("Leeds", "LS1 4AP"), ("York", "YO1 7HH"), ("Bristol", "BS8 1TH"), ("Ely", "CB7 4DL")],
        ["07700 9001{:02}", "+44 7700 9001{:02}"],
    ),
    (
        ["Hauptstraße", "Lindenweg", "Am Markt", "Gartenstr."],
        "{street} {number}",
        [("Dresden", "01067"), ("Köln", "50667"), ("Ulm", "89073"), ("Kiel", "24103")],
        ["0171 39200{:02}", "+49 171 39200{:02}"],
    ),
    (
        ["rue des Lilas", "avenue Foch", "place du Marché", "chemin Vert"],
        "{number} {street}",
        [("Lyon", "69002"), ("Nantes", "44000"), ("Nice", "06000"), ("Lille", "59000")],
        ["06 39 98 10 {:02}", "+336399810{:02}"],
    ),
]


@dataclass(frozen=True)
class Person:
    ref: str = ""
    first: str = ""
    last: str = ""
    email: str = ""
    phone: str = ""
    street: str = ""
    city: str = ""
    postcode: str = ""


WALK_IN = Person()


@dataclass(frozen=True)
class Line:
    product: int
    quantity: int
    price: int


@dataclass(frozen=True)
class Order:
    number: int
    buyer: Person
    day: date
    lines: tuple[Line, ...]
    discount: int
    shipping: int
    rate: int
    tax_inside: bool
    fate: str = "paid"
    """Or "cancelled", "refunded" or "part refunded"."""

    @property
    def goods(self):
        return sum(line.quantity * line.price for line in self.lines)

    @property
    def tax(self):
        return round((self.goods - self.discount) * self.rate / (100 + self.rate * self.tax_inside))

    @property
    def total(self):
        return self.goods - self.discount + self.shipping + (0 if self.tax_inside else self.tax)

    @property
    def net(self):
        return self.total - self.tax - self.shipping

    @property
    def refunded(self):
        return {"refunded": self.total, "part refunded": self.total // 4}.get(self.fate, 0)

    @property
    def kept(self):
        return self.net * (1 - self.refunded / self.total)


@dataclass(frozen=True)
class Shop:
    details: frozenset[str]
    """Which of "ref", "name", "email", "phone" and "address" it records."""
    people: list[Person]
    orders: list[Order]
    returns: list[Order]
    """Refunds with a row and a date of their own. Their figures are negative."""


def random_shop(rng: random.Random, *, selling: bool) -> Shop:
    details = set(rng.choice([["ref"], ["email"], ["email"], ["ref", "email"]]))
    details |= {detail for detail in ("name", "phone", "address") if rng.random() < 0.6}
    if "address" in details or not selling:
        details.add("name")
    if details == {"ref", "name"} and not selling:
        details.add("address")
    people = _people(rng, details)
    orders = _orders(rng, people) if selling else []
    return Shop(frozenset(details), people, *_with_mishaps(rng, orders))


def _people(rng, details):
    streets, pattern, towns, phones = rng.choice(PLACES)
    phone, ref = rng.choice(phones), rng.choice(["{}", "C{:04}", "K-{}", "{:06}"])
    count = rng.randint(8, 22)
    numbers = rng.sample(range(100, 990), count)
    people = []
    for at, last in enumerate(rng.sample(LAST.split(), count)):
        first, (city, postcode) = rng.choice(FIRST.split()), rng.choice(towns)
        has = set(details)
        if at > 4:
            has -= {detail for detail in ("email", "phone", "address") if rng.random() < 0.25}
        if not has & {"ref", "email", "phone", "address"}:
            has.add("email")
        if has == {"phone", "name"} and rng.random() < 0.5:
            has.remove("name")
        domain = rng.choice(["example.com", "example.org", "post.example.net"])
        street = pattern.format(number=at * 4 + rng.randint(1, 4), street=rng.choice(streets))
        known = {
            "ref": {"ref": ref.format(numbers[at])},
            "name": {"first": first, "last": last},
            "email": {"email": f"{first}.{last}@{domain}".lower()},
            "phone": {"phone": phone.format(at + 10)},
            "address": {"street": street, "city": city, "postcode": postcode},
        }
        people.append(Person(**{key: cell for one in has for key, cell in known[one].items()}))
    rng.shuffle(people)
    return people


def _orders(rng, people):
    prices = [rng.randrange(450, 9000, 5) for _ in GOODS]
    rate, inside = rng.choice([0, 0, 0, 7, 19, 20]), rng.random() < 0.35
    discounting, posting = rng.random() < 0.3, rng.random() < 0.3
    buyers = people + rng.choices(people, k=rng.randint(6, 25))
    buyers += [WALK_IN] * rng.choice([0, 0, 2, 5])
    rng.shuffle(buyers)
    start, number = date(2023, 1, 1) + timedelta(rng.randrange(300)), rng.choice([1001, 20450])
    days = sorted(start + timedelta(rng.randrange(420)) for _ in buyers)
    orders = []
    for at, (buyer, day) in enumerate(zip(buyers, days, strict=True)):
        basket = rng.sample(range(len(GOODS)), rng.choice([1, 1, 2, 3]))
        lines = tuple(Line(item, rng.choice([1, 1, 2, 3]), prices[item]) for item in basket)
        shipping = rng.choice([0, 495, 495, 790]) * (posting and buyer != WALK_IN)
        order = Order(number + at, buyer, day, lines, 0, shipping, rate, inside and rate > 0)
        share = rng.choice([0, 0, 10, 15]) * discounting
        orders.append(replace(order, discount=order.goods * share // 100))
    return orders


def _with_mishaps(rng, orders):
    """Only repeat orders go wrong: whether a buyer of nothing is a customer is a matter of view."""
    fates = ["cancelled"] * (rng.random() < 0.4)
    refunds = rng.choice(["none", "none", "none", "column", "rows"])
    fates += ["refunded", "part refunded"] * (refunds == "column")
    seen, settled, returns = set(), [], []
    for order in orders:
        fate = "paid"
        if order.buyer in seen and fates and rng.random() < 0.25:
            fate = rng.choice(fates)
        elif refunds == "rows" and len(order.lines) > 1 and rng.random() < 0.15:
            back = replace(min(order.lines, key=lambda line: line.price), quantity=-1)
            day = order.day + timedelta(rng.randint(1, 9))
            returns.append(replace(order, day=day, lines=(back,), discount=0, shipping=0))
        seen.add(order.buyer)
        settled.append(replace(order, fate=fate))
    return settled, returns

"""The demo shop's customers. Every person, street and number is made up."""

import unicodedata

import numpy as np
import pandas as pd

_FIRST_NAMES = """
    Aaliyah Aaron Abigail Adrián Aiko Alice Amara Amélie Amir Ana Andre Anika Arjun Asha Beatriz
    Ben Björn Brian Camille Carlos Caroline Chloé Chris Claire Connor Daniel Darius Deepa Diego
    Dmitri Eleanor Eli Emily Emma Esther Ethan Farah Fatima Felix François Gabriel Grace Hana
    Hannah Henry Hiroshi Imani Inés Ingrid Isaac Jack Jamal James Jasmine Ji-woo João José Julia
    Kai Karen Keisha Kwame Laura Leila Leo Liam Linh Lucía Łucja Marcus Margaret María Mateo Maya
    Mei Michael Miriam Nadia Naomi Nia Noah Nora Olivia Omar Oscar Patrick Priya Rachel Ravi Renée
    Robert Rosa Ruth Sam Sarah Seán Simon Sofía Søren Tariq Tessa Thomas Victor Wei Yusuf Zoë
"""
_LAST_NAMES = """
    Abbott Adeyemi Ahmed Álvarez Andersen Bailey Baker Banerjee Becker Bennett Brooks Brown Campbell
    Carter Castillo Chen Choi Clark Cohen Collins Cooper D'Angelo Davis Díaz Dubois Dvořák Edwards
    Ellis Evans Fischer Fitzgerald Flores Foster García Gonçalves Graham Green Gupta Haddad Hansen
    Harris Hayes Hernández Hoffman Hughes Ito Ivanov Jackson Jensen Johnson Kaplan Kaur Kelly Khan
    Kim Kowalski Larsen Lee Lefèvre Lewis Lindström López MacLeod Martin Mensah Miller Mitchell
    Morales Morgan Müller Muñoz Murphy Nakamura Nelson Nguyen Novak O'Brien O'Connor Okafor Olsen
    Park Patel Peña Petrov Popescu Price Ramírez Reed Reyes Richardson Rivera Robinson Rossi Russo
    Santos Sato Schmidt Shah Silva Singh Smith Sullivan Tanaka Taylor Thompson Torres Tran Turner
    Walker Wang Ward Washington Watson Weber Williams Wilson Wójcik Wright Yoon Young Zhang
"""
_STREET_STARTS = "Alder Amber Bramble Cinder Copper Fern Harrow Heron Lark Quill Sorrel Thistle"
_STREET_ENDS = "brook combe croft dale field gate mere ridge wick wood"
_STREET_KINDS = "Avenue Court Drive Lane Road Street Way"
_TOWNS = (
    ("Portland", "OR", "97205", "503"),
    ("Eugene", "OR", "97401", "541"),
    ("Seattle", "WA", "98103", "206"),
    ("Oakland", "CA", "94610", "510"),
    ("Denver", "CO", "80206", "303"),
    ("Austin", "TX", "78704", "512"),
    ("Chicago", "IL", "60614", "312"),
    ("Madison", "WI", "53703", "608"),
    ("Atlanta", "GA", "30306", "404"),
    ("Brooklyn", "NY", "11215", "718"),
    ("Boston", "MA", "02116", "617"),
    ("Burlington", "VT", "05401", "802"),
)
_ADDRESS = ["address", "address2", "city", "state", "postcode", "country"]


def made_up_customers(size: int, rng: np.random.Generator) -> pd.DataFrame:
    def any_of(words: str) -> list[str]:
        return list(map(str, rng.choice(words.split(), size)))

    def some(share: float) -> np.ndarray:
        return rng.random(size) < share

    city, state, postcode, area = np.array(_TOWNS)[rng.integers(len(_TOWNS), size=size)].T
    houses = rng.integers(1, 2400, size)
    streets = zip(any_of(_STREET_STARTS), any_of(_STREET_ENDS), any_of(_STREET_KINDS), strict=True)
    people = pd.DataFrame(
        {
            "customer_id": [f"C{10001 + number}" for number in range(size)],
            "first_name": any_of(_FIRST_NAMES),
            "last_name": any_of(_LAST_NAMES),
            "email": "",
            "phone": [f"+1 {code} 555 01{rng.integers(100):02}" for code in area],
            "address": [
                f"{n} {a}{b} {kind}" for n, (a, b, kind) in zip(houses, streets, strict=True)
            ],
            "address2": np.where(some(0.2), [f"Apt {n}" for n in rng.integers(1, 20, size)], ""),
            "city": city,
            "state": state,
            "postcode": postcode,
            "country": "US",
            "email_consent": rng.choice(["yes", "no", ""], size, p=[0.66, 0.1, 0.24]),
            "sms_consent": rng.choice(["yes", "no", ""], size, p=[0.5, 0.1, 0.4]),
            "do_not_contact": np.where(some(0.015), "yes", ""),
            "found_us": any_of("search search friend friend social market magazine"),
            "loyalty_card": np.where(some(0.3), "yes", "no"),
        }
    )
    _share_buildings(people, rng)
    names = zip(people["first_name"], people["last_name"], strict=True)
    people["email"] = [
        f"{_plain(first)}.{_plain(last)}{number}@example.com"
        for number, (first, last) in enumerate(names, 1)
    ]
    people.loc[some(0.05), _ADDRESS] = ""
    people.loc[some(0.03), ["email", "email_consent"]] = ""
    # There are few fictional numbers, and a shared one would share its owner's opt-out.
    people.loc[some(0.6) | people["phone"].duplicated(), ["phone", "sms_consent"]] = ""
    return people


def _share_buildings(people: pd.DataFrame, rng: np.random.Generator) -> None:
    """Makes some customers couples, and some neighbours in a block of flats."""
    groups = rng.choice(len(people), (4, len(people) // 40), replace=False)
    hosts, partners, tenants, neighbours = (pd.Index(group) for group in groups)
    family = ["last_name", *_ADDRESS]
    people.loc[partners, family] = people.loc[hosts, family].to_numpy()
    people.loc[neighbours, _ADDRESS] = people.loc[tenants, _ADDRESS].to_numpy()
    people.loc[tenants, "address2"] = "Apt 2"
    people.loc[neighbours, "address2"] = "Apt 5"


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().translate(str.maketrans("łø", "lo")))
    return "".join(letter for letter in letters if "a" <= letter <= "z")

"""Small made-up shops, and ways to look into a workspace."""

import csv
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import numpy as np

from planner.exporting.files import Target
from planner.importing.parsed import ReadOptions
from planner.workflows.customers.export import export_customers
from planner.workflows.importing.import_files import import_files

LAST_DAY = date(2025, 6, 30)
CUSTOMERS = 120


def write(folder, *lines, name="shop.csv"):
    path = folder / name
    path.write_text("\n".join([*lines, ""]), encoding="utf-8")
    return path


def load(workspace, *lines, **options):
    path = write(workspace.path.parent, *lines)
    return import_files(workspace, [path], ReadOptions(**options))


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def book(workspace):
    """The exported customers, by id."""
    target = Target(workspace.path.with_name("book.csv"), overwrite=True)
    return {row["customer_id"]: row for row in rows(export_customers(workspace, target).path)}


def query(workspace, statement):
    with closing(sqlite3.connect(workspace.path)) as connection:
        return connection.execute(statement).fetchall()


def dump(workspace):
    with closing(sqlite3.connect(workspace.path)) as connection:
        return list(connection.iterdump())


def order_lines():
    random = np.random.default_rng(7)
    lines = ["customer_id,date,amount", f"c000,{LAST_DAY},80.00"]
    for number in range(CUSTOMERS):
        for age in random.integers(0, 100, 1 + number % 5).tolist():
            lines.append(f"c{number:03},{LAST_DAY - timedelta(age)},{random.uniform(40, 160):.2f}")
    return lines


def customer_lines():
    return [
        "customer_id,first_name,last_name,email,phone,address,city,postcode,"
        "email_consent,sms_consent",
        *(
            f"c{n:03},Kim,Roe{n},kim{n}@example.com,555 010 {n:04},{n + 1} Fir Way,Avon,00501,"
            "yes,yes"
            for n in range(CUSTOMERS)
        ),
    ]

import subprocess
import sys

import pytest

from planner.common.errors import FileError
from planner.importing import systems
from planner.importing.fields import FIELDS
from planner.importing.parsed import DateOrder, FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import Layout, Signature, names


@pytest.mark.parametrize(
    "header",
    [
        "CUSTOMER-ID,orderDate,Net Sales",
        "Kunden-Nr.,Bestelldatum,Betrag in EUR",
        "N° client,Date de commande,Montant (€)",
        "Cliente,Fecha,Importe",
        "Klantnummer,Datum,Bedrag",
        "Customer #,Created at,Total",
        "id,date,total_usd",
    ],
)
def test_common_names(read, header):
    parsed = read(header, "5,2024-05-01,3.50")
    assert (parsed.people.ref.tolist(), parsed.orders.amount.tolist()) == (["5"], [350])


@pytest.mark.parametrize(
    "header",
    [
        "email,name,last order date,total spent",
        "email,name,birthday,balance",
        "email,name,last purchase,revenue",
    ],
)
def test_a_customer_list_with_dates_and_money_is_not_orders(read, header):
    assert read(header, "a@x.org,Mia Roe,2024-05-01,35.50").kind is FileKind.CUSTOMERS


@pytest.mark.parametrize(
    ("header", "field"),
    [
        ("email,date,loot", "amount"),
        ("email,created at,loot", "amount"),
        ("email,when,loot", "amount"),
        ("email,birthday,amount", "date"),
        ("seller,date,amount", "customer_id"),
    ],
)
def test_orders_with_an_unknown_column_ask_for_it(read, header, field):
    with pytest.raises(FileError, match=rf"shop.csv.*--map {field}=COLUMN"):
        read(header, "a@x.org,2024-05-01,35.50")


def test_mapping_chooses_and_switches_off(read):
    parsed = read(
        "Takings report",
        "who,when,takings,amount,status",
        "5,2024-05-01,3.50,99,failed",
        mapping={"customer": "WHO", "date": "when", "amount": "takings", "status": ""},
        source="till",
    )
    assert parsed.mapping == {"customer_id": "who", "date": "when", "amount": "takings"}
    assert parsed.orders[["amount", "cancelled"]].values.tolist() == [[350, False]]
    assert parsed.source == "till"


@pytest.mark.parametrize(
    ("mapping", "message"),
    [({"colour": "id"}, "no field “colour”"), ({"email": "mail"}, "no column “mail”")],
)
def test_a_wrong_mapping_is_named(read, mapping, message):
    with pytest.raises(FileError, match=message):
        read("id,city", "1,Rome", mapping=mapping)


def test_the_kind_can_be_given(read):
    assert read("customer,date,amount", "1,2024-05-01,3", kind=FileKind.CUSTOMERS).orders.empty


def test_ids_rounded_by_a_spreadsheet_are_refused(read):
    with pytest.raises(FileError, match="rounded the ids"):
        read("customer,date,amount", "5.00123E+12,2024-05-01,3")


def test_a_layout_needs_only_declaring(read, monkeypatch):
    columns = {"customer_id": names("card"), "date": names("rung"), "amount": names("took")}
    till = Layout(
        "till",
        "a till",
        FileKind.ORDERS,
        columns,
        Signature(names("card, rung")),
        dates=DateOrder.MDY,
    )
    monkeypatch.setattr(systems, "LAYOUTS", (till,))
    parsed = read("Card,Rung,Took", "5,01/02/1999,3.50")
    assert (parsed.source, parsed.orders.day.tolist()) == ("till", [10593])


def test_layouts_use_only_fields_that_can_be_mapped():
    for layout in (*plain.LAYOUTS.values(), *systems.LAYOUTS):
        assert set(layout.columns) <= set(FIELDS[layout.kind])


def test_fields_load_without_pandas():
    code = "import sys, planner.importing.fields; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

import pytest

from planner.common.errors import FileError
from planner.domain.product_costs import CostList, UnitCost
from planner.importing.parsed import AmbiguousError, FileKind

SHOPIFY = (
    "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Option2 Value,Variant SKU,Variant Price,"
    "Variant Compare At Price,Image Src,Cost per item,Price / International,Status",
    "tee,Tee,<p>Soft</p>,Size,S,Red,'0071,20.00,25.00,a.jpg,7.00,22.00,active",
    "tee,,,,L,Red,,20.00,,,8.50,,",
    "tee,,,,,,,,,b.jpg,,,",
    "mug,Mug,,Title,Default Title,,M-1,9.00,,,,,active",
)


def costs(parsed):
    assert parsed.kind is FileKind.COSTS
    return [(row.code, row.full_name, row.cost) for row in parsed.costs.values()]


@pytest.mark.parametrize(
    "lines",
    [
        ("product,cost", "A1,3.50"),
        ("sku,unit_cost", "A1,$3.50"),
        ("sku,price,cost_price,stock,created at", "A1,9.00,3.50,4,2024-01-05"),
        ("Product ID,SKU,Barcode,Sale price,Cost (EUR)", "77,A1,4006381333931,9.00,3.50"),
        ("sku,cost (cents)", "A1,350"),
        ("Preisliste 2025", "", "Artikelnummer;VK-Preis;Einkaufspreis", "", "A1;9,00;3,50 €"),
        ("Référence;Prix de vente;Prix d'achat HT", "A1;9,00;3,50"),
        ("Código\tPrecio\tCoste", "A1\t9\t3,5"),
    ],
)
def test_a_plain_list_is_recognised(read, lines):
    assert costs(read(*lines)) == [("A1", "", 350)]


def test_shopifys_variants_take_their_products_title(read):
    parsed = read(*SHOPIFY)
    assert costs(parsed) == [
        ("0071", "Tee - S / Red", 700),
        ("", "Tee - L / Red", 850),
        ("M-1", "Mug", None),
    ]
    assert parsed.notices == ("The cost is blank for 1 product: that is not taken as 0.",)


@pytest.mark.parametrize(
    ("system", "header", "row"),
    [
        ("Shopify", "Title,URL handle,SKU,Price,Cost per item", "Mug,mug,A1,9.00,3.50"),
        (
            "WooCommerce",
            "ID,SKU,Name,Published,Tax status,Allow customer reviews?,Regular price,Cost of goods",
            "12,A1,Mug,1,taxable,1,9,3.5",
        ),
        (
            "WooCommerce",
            "SKU,Name,Published,In stock?,Regular price,Cost of goods,Meta: _wc_cog_cost",
            "A1,Mug,1,1,9,,3.5",
        ),
        ("Square", "Token,Item Name,Variation Name,SKU,Price,Default Unit Cost", "X,Mug,,A1,9,3.5"),
    ],
)
def test_a_systems_products_are_recognised(read, system, header, row):
    parsed = read(header, row)
    assert costs(parsed) == [("A1", "Mug", 350)]
    assert parsed.system.startswith(system)


@pytest.mark.parametrize(
    "header",
    [
        "customer,date,amount,product,cost",
        "Donor email,Gift date,Gift amount,item,unit cost",
    ],
)
def test_orders_with_a_cost_column_stay_orders(read, header):
    assert read(header, "a@x.org,2025-01-20,9.00,Mug,3.50").orders.amount.tolist() == [900]


@pytest.mark.parametrize(
    "header",
    [
        "sku,name,price,retail price",
        "sku,name,total cost,shipping cost",
        "Handle,Title,Variant SKU,Variant Price",
        "SKU,Order Total Amount,Order Refund Amount,Item Cost",
    ],
)
def test_no_other_money_is_taken_for_a_cost(read, header):
    with pytest.raises(FileError, match="--map cost=COLUMN"):
        read(header, "A1,9.00,9.00,9.00", kind=FileKind.COSTS)


def test_products_are_not_read_as_people(read):
    with pytest.raises(FileError, match="no sales and no customers"):
        read(*SHOPIFY, kind=FileKind.CUSTOMERS)
    with pytest.raises(FileError, match="--as costs"):
        read("sku,price", "A1,9.00")


def test_a_mapped_cost_says_what_the_file_is(read):
    parsed = read("Ding,Zahl", "A1,0.125", mapping={"product": "Ding", "cost": "Zahl"})
    assert costs(parsed) == [("A1", "", 12.5)]


def test_faulty_rows_are_rejected_and_a_blank_is_unknown(read):
    sound = ("B,0", "C,", "D,n/a", "E,2", "e,2.00", "F,1")
    parsed = read("sku,cost", "A,3", "a,4", "X,lots", "Y,-1", ",5", *sound)
    assert [cost for *_, cost in costs(parsed)] == [0, None, None, 200, 200, 100]
    assert [row.line for row in parsed.rejected] == [2, 3, 4, 5, 6]
    assert parsed.rejected[0].reason.endswith("has two different costs in this file")


@pytest.mark.parametrize(
    ("row", "error", "says"),
    [("A,1.250", AmbiguousError, "--decimal"), ("A,", FileError, "has no cost under")],
)
def test_a_list_with_no_clear_cost_is_refused(read, row, error, says):
    with pytest.raises(error, match=says):
        read("sku,cost", row)


FILES = (
    [("A", "Mug", "", 3), ("B", "Mug", "", 3), ("T1", "Tee", "S", 7), ("T2", "Tee", "L", 8)],
    [("C", "Cap", "", 4), ("C2", "Cap", "", None), ("H", "Hat", "", 5), ("P", "Pen", "", 1)],
    [("A", "", "", None), ("hat", "", "", 6), ("P", "", "", 2), ("Z", "Tee", "S", 9)],
)


@pytest.mark.parametrize(
    ("code", "name", "cost"),
    [
        pytest.param("a", "Cap", 3, id="the code comes first, and a later blank changes nothing"),
        pytest.param("new", " MUG ", 3, id="namesakes that agree"),
        pytest.param("mug", "", 3, id="a name in the column of codes"),
        pytest.param("Tee", "Tee", None, id="namesakes that differ"),
        pytest.param("", "Tee - L", 8, id="with its variant"),
        pytest.param("C2", "Cap", None, id="a blank borrows from no namesake"),
        pytest.param("H", "Hat", 6, id="a later file by name"),
        pytest.param("Pen", "Pen", 2, id="a later file by code"),
        pytest.param("T1", "Tee - S", 7, id="a later namesake with another code"),
    ],
)
def test_a_line_finds_its_cost(code, name, cost):
    known = CostList(UnitCost(*row, number) for number, rows in enumerate(FILES) for row in rows)
    assert {row.cost for row in known.find(code, name)} == {cost} - {None}

import shutil

import pytest

from planner.store.db.workspace import Workspace
from planner.workflows.customers import book
from tests.shops import load


@pytest.fixture(scope="session")
def five_file(tmp_path_factory, blank_file):
    shop = Workspace(shutil.copy(blank_file, tmp_path_factory.mktemp("five") / "shop.db"))
    load(
        shop,
        "order_id,customer_id,date,amount,sku,product name,category,brand,status",
        "1,ann,2025-01-01,100,T1,Thé vert,Tea,Léaf,paid",
        "2,ann,2025-05-31,50,M1,Mug,Ware,Kiln,paid",
        "3,ann,2025-06-30,25.50,T1,Thé vert,Tea,Léaf,paid",
        '4,bob,2025-04-01,40,P1,"Pot, large",Ware,Kiln,paid',
        "5,bob,2025-06-01,900,T1,Thé vert,Tea,Léaf,cancelled",
        "6,cat,2024-06-30,10,T2,Black tea,Tea,Léaf,paid",
        "7,cat,2025-06-20,10,T2,Black tea,Tea,Léaf,paid",
        "8,dan,2024-01-01,300,M1,Mug,Ware,Kiln,paid",
    )
    load(
        shop,
        "customer_id,first_name,email,phone,address,city,state,postcode,country,Tags,Tier,Âge",
        "ann,Ann,ann@example.com,555 010 0001,1 Fir Way,Montréal,QC,H2X 1Y4,Canada,"
        '"VIP, café",Gold,30',
        "bob,Bob,bob@example.com,555 010 0002,1 Fir Way,MONTREAL,qc,h2x1y4,CA,trade,silver,9",
        "cat,Cat,cat@example.com,555 010 0003,3 Elm St,Boston,MA,02134,USA,,GOLD,n/a",
        "dan,Dan,dan@example.com,555 010 0004,4 Oak St,Salem,MA,01970,US,vipers,,65",
        "eve,Eve,eve@example.com,,,,,,,,o'k %,",
    )
    book.set_tags(shop, "cat", ["vip"])
    return shop.path


@pytest.fixture
def five(workspace, five_file):
    """Ann, Bob, Cat, Dan and Eve. Ann and Bob share a home, and Eve has never ordered."""
    shutil.copy(five_file, workspace.path)
    return workspace

import pytest

from planner.domain.customer import CustomerQuery, SortKey
from planner.workflows.customers import book
from planner.workflows.customers.score import score
from planner.workflows.customers.search import Finder

KEYS = {
    SortKey.CHANCE: lambda card: card.score.p_buy,
    SortKey.EXPECTED: lambda card: card.score.expected_sales,
    SortKey.NAME: lambda card: f"{card.name} ".lower(),
    SortKey.ORDERS: lambda card: card.orders,
    SortKey.SALES: lambda card: card.sales,
    SortKey.LAST_ORDER: lambda card: card.last_order,
}


@pytest.mark.parametrize(("search", "few"), [("", 4), ("ROE1 avon", 4), ("roe1", 1000)])
def test_pages_join_up_to_the_sorted_matches(stocked, monkeypatch, search, few):
    run = score(stocked).run
    everybody = Finder(stocked).page(CustomerQuery(page_size=500), run).customers
    wanted = [card for card in everybody if not search or "Roe1" in card.name]
    monkeypatch.setattr("planner.store.customers.search._FEW", few)
    for place, (sort, key) in enumerate(KEYS.items()):
        descending = place % 2 == 0
        pages = [
            Finder(stocked).page(CustomerQuery(search, sort, descending, page, 25), run)
            for page in range(len(wanted) // 25 + 2)
        ]
        assert {page.matches for page in pages} == {len(wanted)}
        assert [card for page in pages for card in page.customers] == sorted(
            wanted, key=lambda card: (key(card), card.key), reverse=descending
        )


@pytest.mark.parametrize("sign", ["*", "?", "[a-z]", "%", "]"])
def test_a_sign_in_a_search_stands_for_itself(stocked, sign):
    book.edit_customer(stocked, "c007", {"company": f"Acme {sign} Ltd"})
    found = Finder(stocked).page(CustomerQuery(sign), None).customers
    assert [card.label for card in found] == ["c007"]


def test_typing_on_and_back_finds_what_a_new_search_would(stocked):
    finder = Finder(stocked)
    for search, found in [
        ("roe", 120),
        ("roe1", 31),
        ("roe1 c11", 10),
        ("roe1 c1", 20),
        ("oe2", 11),
    ]:
        assert finder.page(CustomerQuery(search), None).matches == found


def test_outdated_scores_leave_the_list_in_order_of_sales(stocked):
    run = score(stocked).run
    book.merge(stocked, "c001", "c002")
    sales = [card.sales for card in Finder(stocked).page(CustomerQuery(), run).customers]
    assert len(sales) == 100
    assert sales == sorted(sales, reverse=True)

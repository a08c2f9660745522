import numpy as np

from planner.insights.feedback.complaints import complaints
from planner.insights.feedback.search import MessageIndex
from planner.workflows.audiences.funnel import funnel
from planner.workflows.customers.privacy import erase_person
from planner.workflows.importing.undo_import import undo_latest
from planner.workflows.insights import feedback
from tests.shops import LAST_DAY, book, load

REVIEWS = (
    "customer_id,email,date,stars,review",
    "c001,,2025-07-02,1,Zorblat arrived broken",
    "c002,,2024-06-01,1,Slow delivery",
    "c002,,2025-06-01,5,Much better now",
    ",KIM3@example.com,2025-03-01,,Terrible quality. It broke at once and I want a refund.",
    "c004,,2025-06-20,,I love it. Excellent and beautiful!",
    "c005,,2025-06-20,,Посылка так и не пришла",
    "stranger,,2025-06-20,2,Meh",
)


def test_satisfaction_follows_stars_then_words_and_the_latest_counts_most(stocked):
    assert load(stocked, *REVIEWS).files[0].added == 7
    assert load(stocked, *REVIEWS).files[0].added == 0
    assert len(book(stocked)) == 120
    traits = feedback.traits(stocked, LAST_DAY)
    assert traits.to_numpy().tolist() == [
        ["unhappy", "0", "yes"],
        ["happy", "396", ""],
        ["unhappy", "123", ""],
        ["happy", "", ""],
    ]
    digest = feedback.digest(stocked)
    assert (digest.linked, digest.moods["unreadable"]) == (6, 1)
    assert [(p.messages, p.negative) for p in digest.trend] == [(1, 1), (1, 1), (3, 1), (1, 1)]


def test_ready_audiences_keep_offers_from_a_fresh_complaint(stocked):
    assert len(funnel(stocked, "no fresh complaint").narrowed.kept) == 120
    load(stocked, *REVIEWS)
    assert len(funnel(stocked, "No fresh complaint").narrowed.kept) == 119
    assert len(funnel(stocked, "Unhappy").narrowed.kept) == 2
    undo_latest(stocked)
    assert len(funnel(stocked, "Unhappy").narrowed.kept) == 0


def test_an_erased_persons_words_are_gone_for_good(stocked):
    load(stocked, *REVIEWS)
    erase_person(stocked, "c001")
    erase_person(stocked, "c003")
    assert load(stocked, *REVIEWS).files[0].added == 0
    assert sum(feedback.digest(stocked).moods.values()) == 5
    assert b"Zorblat" not in stocked.path.read_bytes()


def test_an_order_with_a_message_is_still_an_order(workspace):
    imported = load(workspace, "customer_id,date,amount,message", "a,2026-01-05,30,Happy birthday")
    assert imported.totals.orders == 1


def test_complaints_are_what_marks_negative_messages_out():
    gripes = ["tea had a late delivery"] * 6 + ["my tea came in a crushed box"] * 4
    texts = [*gripes, *["lovely tea"] * 40]
    found = complaints(texts, np.arange(50) < 10)
    assert [(each.words, each.messages) for each in found] == [
        ("late delivery", 6),
        ("crushed box", 4),
    ]
    assert complaints(["", "!!"], np.array([True, False])) == ()


def test_a_misspelt_phrase_finds_its_like():
    index = MessageIndex(["lovely tea", "the parcel arrived damaged", "wrong size"])
    assert [row for row, _ in index.nearest("damagd parcell", 5)] == [1]
    assert MessageIndex([""]).nearest("tea", 5) == []


def test_the_command_finds_similar_messages(stocked, planner):
    load(stocked, *REVIEWS)
    found = planner("feedback", "--like", "delivery was slow", "--json").json["messages"]
    assert (found[0]["text"], found[0]["writer"]) == ("Slow delivery", "Kim Roe2")
    assert "4 negative" in planner("feedback").stdout


def test_a_review_of_several_lines_is_one_message(workspace):
    lines = ("review,stars,product", '"Soft, warm, and', 'well made",5,Scarf', "Fine,3,Hat")
    assert load(workspace, *lines).files[0].added == 2

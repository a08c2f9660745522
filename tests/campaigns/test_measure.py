from datetime import date, timedelta

import pytest

from planner.common.errors import InputError
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.store.campaigns import campaigns as stored
from planner.store.customers import erasure
from planner.workflows import offers
from planner.workflows.campaigns.measure import measure, move_delivery
from planner.workflows.campaigns.responders import forget_responders, import_responders
from planner.workflows.customers import book
from tests.campaigns.mailed import DELIVERY, buy, launch
from tests.shops import dump, load, query, write


def buyers(workspace):
    return measure(workspace, "June").effects.overall.buyers


def finished(workspace, as_of=date.max):
    with workspace.reading() as db:
        return [each.name for each in stored.every(db) if each.finished and each.last_day <= as_of]


def test_there_is_no_verdict_until_orders_cover_the_window(stocked):
    sent, held = launch(stocked)
    assert measure(stocked, "June").profit is None
    buy(stocked, [*sent[:70], held[0]], until=28)
    early = measure(stocked, "June")
    assert early.profit.low > 0
    assert (early.verdict, finished(stocked)) == ("cannot tell yet", [])
    buy(stocked, [])
    assert (measure(stocked, "June").verdict, finished(stocked)) == ("paid", ["June"])
    assert finished(stocked, DELIVERY + timedelta(28)) == []


def test_a_missing_export_does_not_cover_the_window(stocked):
    sent, _ = launch(stocked)
    load(stocked, "customer_id,date,amount", f"{sent[0]},{DELIVERY + timedelta(60)},100")
    assert measure(stocked, "June").window.days_on_record == 0


def test_moving_the_delivery_moves_the_window(stocked):
    sent, _ = launch(stocked)
    buy(stocked, sent[:4], day=2)
    buy(stocked, sent[4:7], day=30, until=40)
    assert buyers(stocked) == 4
    move_delivery(stocked, "June", DELIVERY + timedelta(3))
    assert buyers(stocked) == 3
    with pytest.raises(InputError, match="later date"):
        move_delivery(stocked, "June", DELIVERY - timedelta(5))


def test_a_housemate_counts_for_the_household(stocked):
    sent, _ = launch(stocked)
    home = f"{int(sent[0][1:]) + 1} Fir Way,Avon,00501"
    load(stocked, "customer_id,first_name,last_name,address,city,postcode", f"mate,Al,Poe,{home}")
    buy(stocked, ["mate", sent[1], sent[1]])
    assert buyers(stocked) == 2


def test_merges_opt_outs_and_erasure_leave_the_result_as_it_was(stocked):
    sent, held = launch(stocked)
    buy(stocked, [*sent[:20], *held[:3]])
    before = measure(stocked, "June")
    book.merge(stocked, sent[0], held[0])
    load(stocked, "id,mail_opt_out", f"{sent[1]},yes")
    [(key,)] = query(stocked, f"SELECT id FROM customer WHERE label = '{sent[2]}'")
    with stocked.writing() as db:
        erasure.erase(db, [key])
    assert measure(stocked, "June").effects.overall == before.effects.overall


def test_tiers_are_those_known_at_launch(stocked):
    load(stocked, "id,Tier", *(f"c{n:03},{'Gold' if n < 40 else 'Plain'}" for n in range(120)))
    launch(stocked)
    load(stocked, "id,Tier", *(f"c{n:03},Gold" for n in range(100)))
    tiers = measure(stocked, "June").effects.tiers
    assert {tier.name: tier.contacts + tier.holdout for tier in tiers} == {"Gold": 40, "Plain": 80}


def test_an_overlapping_campaign_is_named(stocked):
    launch(stocked)
    sent, _ = launch(stocked, "Other")
    assert measure(stocked, "June").overlaps == (("Other", len(sent)),)


def test_a_list_gives_a_verdict_only_if_it_is_complete(stocked, tmp_path):
    sent, _ = launch(stocked)
    emails = [f"KIM{int(ref[1:])}@example.com" for ref in sent[:60]]
    path = write(tmp_path, "Email,Amount", *(f"{e},80" for e in [*emails, "who@example.com"]))
    assert "Left out 1 row" in " ".join(import_responders(stocked, "June", path))
    assert (measure(stocked, "June").profit, finished(stocked)) == (None, [])
    import_responders(stocked, "June", path, complete=True)
    result = measure(stocked, "June")
    assert result.profit.value == pytest.approx(60 * 40 - len(sent) * 0.5)
    assert (result.verdict, finished(stocked)) == ("paid", ["June"])
    assert not any("@" in line for line in dump(stocked) if 'INTO "respon' in line)
    forget_responders(stocked, "June")
    assert not measure(stocked, "June").begun


def test_a_list_of_strangers_changes_nothing(stocked, tmp_path):
    sent, held = launch(stocked)
    import_responders(stocked, "June", write(tmp_path, "id", *sent[:5], held[0]))
    with pytest.raises(InputError, match="Nobody in"):
        import_responders(stocked, "June", write(tmp_path, "id", "x1", "x2"))
    assert buyers(stocked) == 5


def test_only_orders_with_the_code_earn_the_gift(stocked):
    offers.add_offer(stocked, Offer("gift", Channel.MAIL, 0.5, gift=4, code="MUG"))
    sent, _ = launch(stocked, offer="gift")
    lines = [f"{ref},{DELIVERY},100,{'mug' * (n < 3)}" for n, ref in enumerate(sent[:9])]
    load(stocked, "customer_id,date,amount,discount code", *lines)
    assert measure(stocked, "June").effects.assumed_discounts == 12


def test_a_sponsors_list_settles_what_its_offer_earned(stocked, tmp_path):
    offers.add_offer(stocked, Offer("insert", Channel.MAIL, 0.5, payment=10))
    sent, _ = launch(stocked, offer="insert", holdout=0)
    import_responders(stocked, "June", write(tmp_path, "id", *sent[:9]))
    result = measure(stocked, "June")
    assert (result.verdict, result.profit.value) == ("paid", pytest.approx(90 - 60))

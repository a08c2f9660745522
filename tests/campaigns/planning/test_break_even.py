from pytest import approx

from tests.campaigns.planning.audiences import audience, card, crowd, follows, gains, plan

KEPT = 50 * (1 + follows(audience([0.2], 100.0).people.iloc[0]))


def test_a_worked_example():
    # At 5 points of what an order keeps in the end, a contact must take 1:4 to 1:3.
    forecast = plan(audience([0.2], 100.0), card(0.05 * KEPT), everyone=True).forecast
    assert forecast.break_even_lift == approx(4 / 3, abs=1e-4)


def test_the_list_earns_nothing_at_its_break_even_lift():
    people, offer = crowd(early=0.6), card(0.4, setup=30, percent_off=0.05)
    result = plan(people, offer, holdout=0.1)
    contacts = result.chosen.index[~result.chosen["held_out"]]
    at_break_even = gains(people, offer, ratio=result.forecast.break_even_lift)
    assert at_break_even[contacts].sum() == approx(30, abs=0.05)


def test_with_no_list_it_is_the_lift_at_which_one_would_pay():
    forecast = plan(audience([0.2, 0.01], 100.0), card(0.3 * KEPT)).forecast
    assert not forecast.sends
    assert forecast.break_even_lift == approx(4, abs=1e-3)


def test_no_lift_repays_a_discount_above_the_margin():
    assert plan(crowd(), card(percent_off=0.6)).forecast.break_even_lift is None

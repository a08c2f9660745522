import pytest

from planner.common.errors import InputError
from planner.planning.whatif import Envelope, what_if


def test_a_million_contacts_and_their_top_quarter():
    result = what_if(Envelope(1_000_000, 2, 0.01, 220, top=0.25, lift_multiple=3))
    assert (result.profit_all, result.profit_targeted) == (200_000, 1_150_000)
    assert result.break_even_response == pytest.approx(1 / 110)


def test_responses_worth_nothing_never_break_even():
    result = what_if(Envelope(100, 2, 0.01, 0))
    assert (result.profit_all, result.break_even_response) == (-200, None)


@pytest.mark.parametrize(
    ("response", "top", "multiple", "says"),
    [
        (0.01, 0.25, None, "both"),
        (0.01, 0.25, 5, "from 0 to 4"),
        (0.5, 0.1, 3, "from 0 to 2"),
        (0.01, 0, 1, "--top"),
        (1.5, None, None, "response"),
    ],
)
def test_the_impossible_is_refused(response, top, multiple, says):
    with pytest.raises(InputError, match=says):
        what_if(Envelope(100, 2, response, 220, top, multiple))

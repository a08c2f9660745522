import pytest

from tests.customers.consent.cast import CHANNELS
from tests.customers.consent.histories import STEPS, Player
from tests.customers.consent.model import ALLOWED, BLOCKED, EITHER

HISTORIES = 6


@pytest.mark.parametrize("first", [100, 300, 500])
def test_no_export_holds_a_blocked_destination_or_loses_an_allowed_one(tmp_path, first):
    player = Player(tmp_path)
    for seed in range(first, first + HISTORIES):
        player.play(seed)

    assert player.steps.keys() >= STEPS.keys()
    assert player.by(0)[EITHER,] < 0.2 * player.checks.total()
    for bound in (BLOCKED, ALLOWED):
        assert all(player.by(0, 2)[bound, channel] >= 5 for channel in CHANNELS)
        assert all(player.by(0, 1)[bound, where] for where in ("customers", "launch", "list"))
    reasons = player.by(3)
    assert all(reasons[why,] for why in ("lifted", "opt-out: the person", "withdrawal: the person"))

import os
import subprocess
import sys

import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.workflows.offers import add_offer

ENCODINGS = pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp850"])


def printed(encoding, *arguments):
    done = subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": encoding},
    )
    return done.stdout.decode(encoding), done.stderr.decode(encoding)


@ENCODINGS
def test_signs_keep_their_meaning(encoding):
    script = (
        "from planner.cli.kit import output, spelling; spelling.spell_what_streams_lack();"
        f"output.say({'−5 ≈3 ₹4 ▇▇ ⠒⠂'!a}, {'2×“a” • €1…'!a})"
    )
    assert printed(encoding, "-c", script)[0].splitlines() == [
        "-5 ~3 INR4 ## *.",
        {"ascii": '2x"a" * EUR1...', "cp850": '2×"a" * EUR1...', "cp1252": "2×“a” • €1…"}[encoding],
    ]


@ENCODINGS
def test_a_name_is_kept_or_escaped_in_results_and_errors(workspace, encoding):
    add_offer(workspace, Offer("Łó−1", Channel.MAIL, cost=0.5))
    spelt = r"\u0141\xf3-1" if encoding == "ascii" else r"\u0141ó-1"
    planner = ("-m", "planner", "--db", workspace.path)
    assert spelt in printed(encoding, *planner, "offer", "list")[0]
    assert spelt in printed(encoding, *planner, "launch", "Łó−1")[1]

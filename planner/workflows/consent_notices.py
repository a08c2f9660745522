"""What an import's answers changed, or could not, in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from planner.common.arrays import Ints
from planner.common.channel import Answer, Channel, Standing
from planner.common.figures import counted
from planner.store import ledger
from planner.store.consent import answers, standing
from planner.store.workspace import Transaction

_BLOCKED = -1 - standing.OBJECTIONS.index(Standing.OPTED_OUT)


class Answers(NamedTuple):
    """One file's."""

    import_id: int
    consents: pd.DataFrame
    identities: Ints


def consent_notices(
    db: Transaction, files: Sequence[Answers], ways: pd.DataFrame
) -> Iterator[list[str]]:
    """For each of the files that came together. `ways` is from `reach.work_out`."""
    first = min(file.import_id for file in files)
    found: dict[tuple[int | None, str], dict[object, bool]] = defaultdict(dict)
    for withdrawal in answers.withdrawals(
        db, f"max(n.import_id, coalesce(y.import_id, 0)) >= {first}"
    ):
        no, yes = withdrawal.imports
        block = withdrawal.blocks[0]
        ours = (no or 0) >= first
        if ours or withdrawal.certain is False:
            theirs = found[no if ours else yes, block.channel]
            theirs[block.subject] = theirs.get(block.subject, False) or withdrawal.certain
    customer_of = ledger.customer_keys(db)
    for file in files:
        notices = []
        for channel in (Channel.EMAIL, Channel.SMS):
            sure = list(found[file.import_id, channel].values())
            said = file.consents
            agreeing = said["person"][(said["channel"] == channel) & (said["answer"] == Answer.IN)]
            keys = customer_of[file.identities[agreeing.to_numpy(np.int64)]]
            ignored = int(ways.index[ways[channel] == _BLOCKED].isin(keys).sum())
            notices += _worded(channel, sum(sure), len(sure) - sum(sure), ignored)
        yield notices


def _worded(channel: Channel, withdrawn: int, unordered: int, ignored: int) -> list[str]:
    way = channel.label

    def people(number: int) -> str:
        return counted(number, "person", "people")

    notices = {
        f"{people(withdrawn)} said yes to {way} before, and no now. That lasts like an opt-out.": (
            withdrawn
        ),
        f"For {people(unordered)}, a yes and a no to {way} cannot be put in order. The no wins, "
        "and lasts like an opt-out.": unordered,
        f"For {people(ignored)} who had opted out, withdrawn or bounced, this file's yes to {way} "
        "is not shown to be later. The no wins.": ignored * (not unordered),
    }
    return list(filter(notices.get, notices))

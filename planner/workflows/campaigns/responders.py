"""Importing the list of those who responded to a campaign."""

from pathlib import Path

import pandas as pd

from planner.common import clock
from planner.common.entry import require
from planner.common.figures import count, counted
from planner.common.options import Option
from planner.common.progress import Progress, silent
from planner.importing.parsed import AS_RECOGNISED, ReadOptions
from planner.importing.responders import read_responders
from planner.store.campaigns import outcomes, responders, windows
from planner.store.db import named
from planner.store.db.workspace import Workspace
from planner.store.tables.campaigns import CampaignRow

COMPLETE = Option("It names", key="complete")


def import_responders(
    workspace: Workspace,
    name: str,
    path: Path,
    complete: bool | None = None,
    options: ReadOptions = AS_RECOGNISED,
    progress: Progress = silent,
) -> tuple[str, ...]:
    """In place of any earlier list. Returns notices for the user.

    A `complete` list names every buyer in both groups; None takes it to be so if it names anyone
    who was held out.
    """
    read = read_responders(path, options, progress)
    with workspace.writing() as db:
        row = named.get(db, CampaignRow, name)
        windows.days(db, row)  # Refuses a draft.
        identity = responders.identify(db, row, read.names)
        known = identity.notna() & ~(read.amounts < 0)
        table = pd.DataFrame({"identity_id": identity, "amount": read.amounts})[known]
        listed = responders.save(db, row, table.astype({"identity_id": int}), clock.today())
        ranks = outcomes.listed_sales(db, row)["rank"]
        require(
            len(ranks) > 0,
            f"Nobody in {path.name} was drawn into “{row.name}”. Check that it has your "
            "customers' ids or e-mail addresses. Nothing has been changed.",
        )
        held = int(outcomes.drawn(db, row.id).loc[ranks, "held_out"].sum())
        listed.complete = held > 0 if complete is None else complete

    notices = [*read.notices, f"Matched {counted(len(ranks), 'response')}, {count(held)} held out."]
    if refunds := int((read.amounts < 0).sum()):
        notices.append(f"Left out {counted(refunds, 'row')} with a negative amount.")
    if strangers := len(identity) - len(ranks) - refunds:
        notices.append(f"Left out {counted(strangers, 'row')} naming nobody in this campaign.")
    if complete is None and not held:
        notices.append(
            "Nobody held out is on the list, so it is taken for a list of code redeemers. If it "
            f"names every buyer in both groups, import it again and say so with {COMPLETE}."
        )
    return tuple(notices)


def forget_responders(workspace: Workspace, name: str) -> None:
    with workspace.writing() as db:
        responders.forget(db, named.get(db, CampaignRow, name))

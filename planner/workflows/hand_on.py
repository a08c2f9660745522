"""Handing a campaign on as a file."""

import numpy as np
import pandas as pd

from planner.common.channel import Standing
from planner.common.entry import require
from planner.common.figures import counted
from planner.common.progress import Progress, silent
from planner.exporting.files import Target
from planner.exporting.lists import sending_list
from planner.exporting.tables import SUFFIXES, write_table
from planner.store import campaigns, consent, contacts, named
from planner.store.tables.campaigns import CampaignRow
from planner.store.workspace import Workspace
from planner.workflows.export import Exported
from planner.workflows.plan import up_to_date


def export_list(workspace: Workspace, name: str, target: Target) -> Exported:
    """The list as it was launched, less anyone who may no longer be contacted."""
    with workspace.reading() as db:
        row = named.get(db, CampaignRow, name)
        campaign = campaigns.campaign_of(db, row)
        require(
            campaign.launched,
            f"“{row.name}” is a draft. Launch it first, which fixes its holdout; or look at the "
            "draft with --format audit.",
        )
        offer = campaign.forecast.offer
        people = contacts.addressees(db, row)
        standing = consent.reach(db, offer.channel, people.index.tolist())["standing"]
    allowed = people.index.isin(standing.index[standing == Standing.ALLOWED])
    dropped = counted(int((~allowed).sum()), "person", "people")
    notices = () if allowed.all() else (f"Left out {dropped} who may no longer be contacted.",)
    return _written(sending_list(people[allowed], offer.channel, offer.name), target, notices)


def export_audit(
    workspace: Workspace, name: str, target: Target, progress: Progress = silent
) -> Exported:
    target.check(SUFFIXES)
    offer = up_to_date(workspace, name, progress).forecast.offer
    with workspace.reading() as db:
        table = contacts.audit(db, named.get(db, CampaignRow, name))
    table.insert(1, "group", np.where(table.pop("held_out"), "holdout", offer.name))
    notice = "An audit includes the holdout. It is for checking the plan, not for sending."
    return _written(table, target, (notice,))


def _written(table: pd.DataFrame, target: Target, notices: tuple[str, ...] = ()) -> Exported:
    write_table(table, target)
    return Exported(target.path, len(table), notices)

"""Dividing the customers into tiers, segments and groups, with their value and risk."""

from datetime import date
from functools import partial

import pandas as pd

from planner.common.exhibits import Exhibit
from planner.common.progress import Progress, part, silent
from planner.exporting.files import Exported, Target
from planner.exporting.report import Paper
from planner.insight.segments import tiers, wording
from planner.insight.segments.results import YEAR, OwnTiers, Segmentation
from planner.insight.segments.segmenting import segment, segment_contacts
from planner.scoring.results import OrderForecast
from planner.store import campaigns, ledger, named, scores, segments, shop
from planner.store.tables.campaigns import CampaignRow
from planner.store.workspace import Workspace
from planner.workflows import findings
from planner.workflows.overview import Overview, overview
from planner.workflows.score import score


def find_segments(
    workspace: Workspace, as_of: date | None = None, progress: Progress = silent
) -> Segmentation:
    progress("Reading your orders", 0)
    with workspace.reading() as db:
        revision = shop.profile(db).revision
        as_of = shop.as_of(db, as_of)
        history, customers = ledger.history(db, as_of)
    year = None
    if (history["amount"] >= 0).any():
        scored = score(workspace, YEAR, as_of, progress=part(progress, 0.1, 0.8))
        with workspace.reading() as db:
            shop.require_unchanged(db, revision)
            year = OrderForecast(scored.outlook, scores.load(db, scored.run))
    own = _own_tiers(workspace)
    return segment(history, pd.Index(customers), as_of, own, year, part(progress, 0.8, 1))


def traits(workspace: Workspace, as_of: date, progress: Progress = silent) -> pd.DataFrame:
    found = find_segments(workspace, as_of, progress)
    table = found.customers.drop(columns="rfm")
    values = table["year_value"].map("{:.2f}".format).astype(str) if found.outlook else ""
    return table.assign(year_value=values).rename(columns=lambda name: name.replace("_", " "))


def of_campaign(workspace: Workspace, name: str, progress: Progress = silent) -> list[Exhibit]:
    """Its stored list by tier and segment; nothing where it has no contacts, or there are none."""
    progress("Sorting the contacts into segments", 0)
    with workspace.reading() as db:
        row = named.get(db, CampaignRow, name)
        as_of = campaigns.campaign_of(db, row).forecast.outlook.as_of
        contacts = segments.contact_gains(db, row)
        if contacts.empty:
            return []
        history, _ = ledger.history(db, as_of)
    progress("Sorting the contacts into segments", 0.6)
    found = segment_contacts(history, contacts, as_of, _own_tiers(workspace))
    return wording.campaign_exhibits(found, overview(workspace).money)


def exhibits(found: Segmentation, shop: Overview) -> list[Exhibit]:
    return wording.exhibits(found, shop.money, shop.notices(found.as_of))


def export(workspace: Workspace, found: Segmentation, target: Target) -> Exported:
    return findings.write_customers(workspace, found.customers, target)


def write_report(
    workspace: Workspace, found: Segmentation, target: Target, paper: Paper | None = None
) -> tuple[str, ...]:
    """Returns notices for the user."""
    word = partial(exhibits, found)
    return findings.write_pdf(workspace, "Customer segments", found.as_of, word, target, paper)


def _own_tiers(workspace: Workspace) -> OwnTiers | None:
    with workspace.reading() as db:
        names = tiers.tier_attributes(segments.attribute_names(db))
        found = (tiers.own_tiers(name, segments.attribute(db, name)) for name in names)
        return next(filter(None, found), None)

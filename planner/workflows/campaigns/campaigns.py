"""Listing, renaming and deleting campaigns."""

from planner.common.errors import InputError
from planner.store.campaigns import campaigns
from planner.store.campaigns.campaigns import Campaign
from planner.store.db import named
from planner.store.db.workspace import Workspace
from planner.store.tables.campaigns import CampaignRow

__all__ = [
    "Campaign",
    "delete_draft",
    "get_campaign",
    "list_campaigns",
    "rename_draft",
    "require_draft",
]


def list_campaigns(workspace: Workspace) -> list[Campaign]:
    with workspace.reading() as db:
        return campaigns.every(db)


def get_campaign(workspace: Workspace, name: str) -> Campaign:
    with workspace.reading() as db:
        return campaigns.campaign_of(db, named.get(db, CampaignRow, name))


def rename_draft(workspace: Workspace, name: str, new_name: str) -> None:
    with workspace.writing() as db:
        row = named.get(db, CampaignRow, name)
        require_draft(row)
        row.sqlmodel_update(named.claim(db, CampaignRow, new_name, row))


def delete_draft(workspace: Workspace, name: str) -> None:
    with workspace.writing() as db:
        row = named.get(db, CampaignRow, name)
        require_draft(row)
        db.delete(row)


def require_draft(row: CampaignRow) -> None:
    if row.delivery_day is not None:
        raise InputError(
            f"“{row.name}” has been launched, and stays as it is so that it can be measured. "
            "Copy it, or plan under another name."
        )

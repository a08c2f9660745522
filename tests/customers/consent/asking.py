"""Who may be contacted, as the exports say."""

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.exporting.files import Target
from planner.workflows import offers
from planner.workflows.campaigns import export_campaign, plan
from tests.shops import book, rows

PEOPLE = "id,name,email,phone,address,city,postcode"


def may(workspace, channel):
    return {id_ for id_, row in book(workspace).items() if row[f"may_{channel}"] == "yes"}


def launch(workspace, channel):
    offers.add_offer(workspace, Offer("note", Channel(channel), 1))
    plan.draft(workspace, "All", ["note"], Terms(0.5, holdout=0, everyone=True))
    plan.launch(workspace, "All")


def sent(workspace, column):
    target = Target(workspace.path.with_name("list.csv"), overwrite=True)
    return {row[column] for row in rows(export_campaign.export_list(workspace, "All", target).path)}


def stored(workspace):
    files = workspace.path.parent.glob(f"{workspace.path.name}*")
    return b"".join(path.read_bytes() for path in files).lower()

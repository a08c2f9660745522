"""Stored things as rows. `reports/` lies below the store, and cannot see their records."""

from planner.common import figures
from planner.common.figures import Money, count
from planner.domain.customer import CustomerCard
from planner.exporting.files import Exported
from planner.store.campaigns.campaigns import Campaign
from planner.store.importing.imports import ImportRecord
from planner.workflows.workspace.overview import Overview

CAMPAIGN_COLUMNS = ("Campaign", "Offer", "Status", "Contacts", "Cost", "Forecast")
ALIGNMENT = "<<<>>>"
IMPORT_COLUMNS = ("File", "Imported", "Added", "Updated", "Rejected")
IMPORTED_NOUNS = {
    "orders": "order",
    "customers": "customer",
    "opt-outs": "opt-out",
    "feedback": "message",
    "costs": "cost",
}


def campaign_row(campaign: Campaign, shop: Overview) -> tuple[str, ...]:
    earnings, money = campaign.forecast.earnings, shop.money
    status = "finished" if campaign.finished else campaign.status
    return (
        campaign.name,
        ", ".join(campaign.offer_names),
        "outdated" if campaign.outdated else status,
        count(earnings.contacts),
        money.whole(campaign.cost),
        money.whole(earnings.profit) if campaign.forecast.sends else "do not send",
    )


def import_row(record: ImportRecord) -> tuple[str, ...]:
    return (
        record.file,
        figures.day(record.day),
        "undone" if record.undone else figures.counted(record.added, IMPORTED_NOUNS[record.kind]),
        figures.count(record.updated),
        figures.count(record.rejected),
    )


def written(exported: Exported) -> str:
    noun = "label" if exported.path.suffix.lower() == ".pdf" else "row"
    return f"Wrote {figures.counted(exported.rows, noun)} to {exported.path}."


def customer_line(card: CustomerCard, money: Money) -> str:
    """Enough to tell two people apart."""
    shown = ("email", "address", "address2", "postcode")
    parts = [card.name, *(card.details[field] for field in shown)]
    parts.append(f"{figures.counted(card.orders, 'order')}, {money.exact(card.sales)}")
    return f"{card.label}: " + " · ".join(filter(None, parts))

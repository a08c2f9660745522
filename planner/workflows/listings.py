"""Things as rows, the same in the app and on the command line."""

from planner.common import figures
from planner.common.figures import Money, count
from planner.domain.customer import CustomerCard
from planner.domain.offer import Offer
from planner.exporting.files import Exported
from planner.store.campaigns.campaigns import Campaign
from planner.store.importing.imports import ImportRecord
from planner.workflows.workspace.overview import Overview

OFFER_COLUMNS = ("Offer", "By", "Gives", "Each", "Set-up", "Lift")
CAMPAIGN_COLUMNS = ("Campaign", "Offer", "Status", "Contacts", "Cost", "Forecast")
ALIGNMENT = "<<<>>>"
IMPORT_COLUMNS = ("File", "Imported", "Added", "Updated", "Rejected")
IMPORTED_NOUNS = {
    "orders": "order",
    "customers": "customer",
    "opt-outs": "opt-out",
    "feedback": "message",
}


def offer_row(offer: Offer, money: Money) -> tuple[str, ...]:
    return (
        offer.name,
        offer.channel.label,
        offer.deal(money),
        money.price(offer.cost) + " or less" * bool(offer.price_breaks),
        (money.exact if offer.setup % 1 else money.whole)(offer.setup),
        "default" if offer.lift is None else figures.lift(1 + offer.lift),
    )


def campaign_row(campaign: Campaign, shop: Overview) -> tuple[str, ...]:
    earnings, money = campaign.forecast.earnings, shop.money
    status = "finished" if campaign.finished else campaign.status
    return (
        campaign.name,
        ", ".join(campaign.offer_names),
        "outdated" if campaign.outdated else status,
        count(earnings.contacts),
        money.whole(earnings.cost),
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

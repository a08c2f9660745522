"""Offers and campaigns as rows, the same in the app and on the command line."""

from planner.common import figures
from planner.common.figures import Money
from planner.planning.terms import Offer
from planner.store.campaigns import Campaign

OFFER_COLUMNS = ("Offer", "By", "Gives", "Each", "Set-up", "Lift")
CAMPAIGN_COLUMNS = ("Campaign", "Offer", "Status", "Contacts", "Cost", "Extra profit")
ALIGNMENT = "<<<>>>"


def offer_row(offer: Offer, money: Money) -> tuple[str, ...]:
    return (
        offer.name,
        offer.channel.label,
        offer.deal(money),
        money.price(offer.cost),
        money.whole(offer.setup),
        "default" if offer.lift is None else figures.lift(1 + offer.lift),
    )


def campaign_row(campaign: Campaign, money: Money) -> tuple[str, ...]:
    earnings = campaign.forecast.earnings
    return (
        campaign.name,
        campaign.offer_name,
        "outdated" if campaign.outdated else campaign.status,
        f"{earnings.contacts:,}",
        money.whole(earnings.cost),
        money.whole(earnings.profit) if campaign.forecast.sends else "do not send",
    )

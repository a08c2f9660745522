"""Where a shop stands on the way from its files to a measured campaign."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from planner.common import clock
from planner.store.campaigns.campaigns import Campaign
from planner.workflows.workspace.overview import STALE_DAYS, Overview


class Step(Enum):
    IMPORT = auto()
    ADD_OFFER = auto()
    PLAN = auto()
    REVIEW = auto()
    EXPORT = auto()
    IMPORT_LATER = auto()
    MEASURE = auto()


@dataclass(frozen=True)
class Next:
    step: Step
    campaign: str = ""
    last_day: date | None = None
    """Of that campaign's window."""


def next_step(shop: Overview) -> Next:
    if not shop.totals.customers:
        return Next(Step.IMPORT)
    if not shop.offers:
        return Next(Step.ADD_OFFER)
    if not shop.campaigns:
        return Next(Step.PLAN)
    latest = shop.campaigns[0]
    return Next(_step_of(latest, shop), latest.name, latest.last_day)


def _step_of(campaign: Campaign, shop: Overview) -> Step:
    end = campaign.last_day
    if campaign.delivery is None or end is None:
        return Step.REVIEW
    if campaign.finished:
        return Step.MEASURE if (shop.as_of - end).days <= STALE_DAYS else Step.PLAN
    sending = (clock.today() - campaign.delivery).days < STALE_DAYS
    return Step.EXPORT if sending else Step.IMPORT_LATER

"""What the shop's finished tests have shown, as a basis for the next plan."""

from datetime import date

from planner.common.units import day_number
from planner.domain.offer import Offer
from planner.planning.effect.basis import Assumed, Basis
from planner.planning.effect.learned import Learned
from planner.planning.effect.pooling.trials import Trial
from planner.store.campaigns import campaigns, outcomes, windows
from planner.store.db import named
from planner.store.db.workspace import Workspace
from planner.store.tables.campaigns import OfferRow


def learned_basis(workspace: Workspace, as_of: date) -> Basis:
    """It serves any of the workspace's offers, whatever they are called when it is asked."""

    def key_of(offer: Offer) -> int | None:
        with workspace.reading() as db:
            row = named.find(db, OfferRow, offer.name)
            return row.id if row else None

    trials = _trials(workspace, as_of)
    return Learned(trials, key_of) if trials else Assumed()


def _trials(workspace: Workspace, as_of: date) -> list[Trial]:
    trials = []
    with workspace.reading() as db:
        for row in windows.launched(db):
            campaign = campaigns.campaign_of(db, row)
            age = day_number(as_of) - windows.days(db, row)[-1]
            if age < 0 or not campaign.finished:
                continue
            if campaign.forecast.terms.model or not campaign.forecast.holdout:
                continue
            contacts = outcomes.of_contacts(db, row)
            for name, offer in zip(campaign.offer_names, campaign.forecast.offers, strict=True):
                key = named.get(db, OfferRow, name).id
                drawn = contacts[contacts["offer_id"] == key]
                # The forecast for an offer on certain goods is not one of whole orders.
                if len(drawn) and not offer.payment and not offer.goods:
                    trials.append(Trial.of(row.id, key, offer, drawn, age))
    return trials

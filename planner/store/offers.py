"""Stored offers."""

import json
from collections.abc import Iterable

from sqlmodel import Session, col, select

from planner.common.units import MINOR
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.store.db import named
from planner.store.tables.campaigns import CampaignOffer, CampaignRow, OfferRow

_THOUSAND = 1000 * MINOR


def every(db: Session) -> list[Offer]:
    return [offer_of(row) for row in db.exec(select(OfferRow).order_by(OfferRow.name_key))]


def offer_of(row: OfferRow) -> Offer:
    return Offer(
        name=row.name,
        channel=Channel(row.channel),
        cost=row.cost_per_thousand / _THOUSAND,
        setup=row.setup / MINOR,
        percent_off=row.percent_off,
        amount_off=row.amount_off / MINOR,
        use=row.use,
        lift=row.lift,
        max_contacts=row.max_contacts,
        min_contacts=row.min_contacts,
        price_breaks=tuple((n, price / _THOUSAND) for n, price in json.loads(row.price_breaks)),
        gift=row.gift / MINOR,
        points=row.points,
        min_spend=row.min_spend / MINOR,
        payment=row.payment / MINOR,
        code=row.code,
        product=row.product,
        brand=row.brand,
        category=row.category,
    )


def save(db: Session, offer: Offer, row: OfferRow | None = None) -> Offer:
    """Add an offer, or put it in place of `row`. Returns it as stored."""
    columns = named.claim(db, OfferRow, offer.name, row) | {
        "channel": offer.channel.value,
        "cost_per_thousand": round(offer.cost * _THOUSAND),
        "setup": round(offer.setup * MINOR),
        "percent_off": offer.percent_off,
        "amount_off": round(offer.amount_off * MINOR),
        "use": offer.use,
        "lift": offer.lift,
        "max_contacts": offer.max_contacts,
        "min_contacts": offer.min_contacts,
        "price_breaks": json.dumps([(n, round(p * _THOUSAND)) for n, p in offer.price_breaks]),
        "gift": round(offer.gift * MINOR),
        "points": offer.points,
        "min_spend": round(offer.min_spend * MINOR),
        "payment": round(offer.payment * MINOR),
        "code": offer.code,
        "product": offer.product,
        "brand": offer.brand,
        "category": offer.category,
    }
    row = row.sqlmodel_update(columns) if row else OfferRow.model_validate(columns)
    db.add(row)
    db.flush()
    return offer_of(row)


def campaigns_with(db: Session, row: OfferRow) -> list[CampaignRow]:
    uses = select(CampaignOffer.campaign_id).filter_by(offer_id=row.id)
    return list(db.exec(select(CampaignRow).where(col(CampaignRow.id).in_(uses))))


def rows_named(db: Session, names: Iterable[str]) -> list[OfferRow]:
    """Each once, however often it is named."""
    rows = [named.get(db, OfferRow, name) for name in names]
    return list({row.id: row for row in rows}.values())

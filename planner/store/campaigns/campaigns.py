"""Stored campaigns."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlmodel import Session, col, select

from planner.common.units import MINOR, day_date
from planner.domain.channel import Channel
from planner.planning.results import Forecast
from planner.store.campaigns import windows
from planner.store.db import named
from planner.store.db.records import from_json
from planner.store.tables.campaigns import CampaignOffer, CampaignRow, OfferRow


@dataclass(frozen=True)
class Campaign:
    name: str
    seed: int
    offer_names: tuple[str, ...]
    """What its offers are called today; `forecast.offers` are as they were planned."""
    forecast: Forecast
    outdated: bool
    delivery: date | None
    days_on_record: int
    """Of its window."""
    cancelled: bool = False
    billed: float | None = None

    @property
    def launched(self) -> bool:
        return self.delivery is not None

    @property
    def cost(self) -> float:
        return self.forecast.earnings.cost if self.billed is None else self.billed

    @property
    def last_day(self) -> date | None:
        """Of a launched campaign's window."""
        return self.delivery and self.delivery + timedelta(self.forecast.terms.days - 1)

    @property
    def finished(self) -> bool:
        return self.days_on_record == self.forecast.terms.days

    @property
    def channels(self) -> list[Channel]:
        return list(dict.fromkeys(offer.channel for offer in self.forecast.sent))

    @property
    def status(self) -> str:
        return "launched" if self.launched else "cancelled" if self.cancelled else "draft"


def every(db: Session) -> list[Campaign]:
    """Newest first."""
    rows = db.exec(select(CampaignRow).order_by(col(CampaignRow.id).desc())).all()
    return [campaign_of(db, row) for row in rows]


def blank(db: Session, name: str, seed: int) -> CampaignRow:
    columns = named.claim(db, CampaignRow, name) | {"seed": seed, "forecast": ""}
    return CampaignRow.model_validate(columns)


def campaign_of(db: Session, row: CampaignRow) -> Campaign:
    offers = select(OfferRow.name).join(CampaignOffer).where(CampaignOffer.campaign_id == row.id)
    return Campaign(
        name=row.name,
        seed=row.seed,
        offer_names=tuple(db.exec(offers.order_by(col(CampaignOffer.place)))),
        forecast=from_json(Forecast, row.forecast),
        outdated=row.outdated,
        delivery=None if row.delivery_day is None else day_date(row.delivery_day),
        days_on_record=0 if row.delivery_day is None else windows.days_on_record(db, row),
        cancelled=row.cancelled,
        billed=None if row.billed is None else row.billed / MINOR,
    )

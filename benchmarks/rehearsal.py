"""A public shop's orders, lived through again in a workspace."""

import tempfile
from pathlib import Path

import pandas as pd

from planner.common import clock
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.exporting.files import Target
from planner.importing.parsed import AS_RECOGNISED
from planner.measuring.campaign.results import Result
from planner.planning.results import Forecast
from planner.store.db.workspace import Workspace
from planner.workflows import offers
from planner.workflows.campaigns import export_campaign, measure, plan
from planner.workflows.importing.import_files import import_files

MARGIN, COST, OFF = 0.5, 0.85, 0.15
CARD = Offer("card", Channel.OTHER, COST)
COUPON = Offer("coupon", Channel.OTHER, COST, percent_off=OFF)


class Rehearsal:
    """Its workspace starts with the orders before `first`, which is day 0."""

    def __init__(self, data: Path, shop: str, folder: Path, first: str, times: int = 1) -> None:
        orders = pd.read_csv(data / "orders" / f"{shop}.csv.gz", dtype={"customer_id": str})
        if shop == "journey":  # Its rows are line items.
            sums = {"customer_id": "first", "date": "first", "amount": "sum"}
            orders = orders.groupby("order_id").agg(sums).reset_index()
        orders = orders[["customer_id", "date", "amount"]].dropna()
        self._first = pd.Timestamp(first)
        orders["day"] = (pd.to_datetime(orders.pop("date")) - self._first).dt.days
        orders["amount"] *= times
        self.future = orders[orders["day"] >= 0].assign(discount=0.0)
        self.workspace = Workspace(Path(tempfile.mkdtemp(dir=folder)) / "shop.db")
        self.load(orders[orders["day"] < 0])
        for offer in (CARD, COUPON):
            offers.add_offer(self.workspace, offer)

    def load(self, orders: pd.DataFrame) -> None:
        path = self.workspace.path.with_name("orders.csv")
        dates = self._first + pd.to_timedelta(orders["day"], unit="D")
        orders.drop(columns="day").assign(date=dates).round({"amount": 2}).to_csv(path, index=False)
        import_files(self.workspace, [path], AS_RECOGNISED)

    def plan(
        self, name: str, offer: Offer, terms: Terms, day: int = 0
    ) -> tuple[Forecast, pd.DataFrame]:
        """For delivery on that day, with the audit rows of those contacted."""
        with self._eve_of(day):
            forecast = plan.draft(self.workspace, name, [offer.name], terms).forecast
            target = Target(self.workspace.path.with_name("audit.csv"), overwrite=True)
            path = export_campaign.export_audit(self.workspace, name, target).path
        audit = pd.read_csv(path, dtype={"customer_id": str})
        return forecast, audit[audit["group"] == offer.name]

    def launch(self, name: str, offer: Offer, terms: Terms, day: int = 0) -> pd.DataFrame:
        _, sent = self.plan(name, offer, terms, day)
        with self._eve_of(day):
            plan.launch(self.workspace, name)
        return sent

    def measure(self, name: str, days: int) -> Result:
        with self._eve_of(days):
            return measure.measure(self.workspace, name)

    def sales(self, people: pd.DataFrame, first: int, stop: int) -> float:
        """What they really bought on those days."""
        orders = self.future[self.future["day"].between(first, stop - 1)]
        return orders.loc[orders["customer_id"].isin(people["customer_id"]), "amount"].sum()

    def _eve_of(self, day: int):
        return clock.taking((self._first + pd.Timedelta(days=day - 1)).date())

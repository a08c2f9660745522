"""Who would take an offer on a product, brand or category."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from planner.common.entry import require
from planner.common.figures import Money
from planner.common.progress import Progress, part, silent
from planner.domain.goods import Goods
from planner.domain.terms import DEFAULT_DAYS, Terms, require_window
from planner.exporting.files import TABLES, Exported, Target
from planner.insights.product_offers.results import ANYWAY, Takers
from planner.insights.product_offers.takers import TakerModel
from planner.planning.candidates import Audience
from planner.planning.effect.basis import Basis, column
from planner.planning.effect.lift import EFFECT_DAYS
from planner.planning.results import Evidence, Knowledge
from planner.reports.exhibits import Exhibit
from planner.reports.insights import product_offers
from planner.store.customers import book
from planner.store.db.workspace import Workspace
from planner.store.sales import goods as stored_goods
from planner.store.sales import product_sales
from planner.workflows.customers import marked
from planner.workflows.customers.score import standing_on


@dataclass(frozen=True)
class Found:
    takers: Takers
    labels: "pd.Series[str]"

    def exhibits(self, money: Money) -> tuple[Exhibit, ...]:
        return product_offers.exhibits(self.takers, self.labels, money)


def find_takers(
    workspace: Workspace,
    goods: Goods,
    days: int = DEFAULT_DAYS,
    as_of: date | None = None,
    progress: Progress = silent,
) -> Found:
    require_window(days)
    with workspace.reading() as db:
        goods = stored_goods.get(db, goods)
        as_of, labels = standing_on(db, as_of), book.labels(db)
    model = _model(workspace, as_of, progress)
    return Found(model.takers(goods, days, part(progress, 0.3, 1)), labels)


def export_takers(workspace: Workspace, found: Found, target: Target) -> Exported:
    target.check(TABLES)
    people = found.takers.customers.drop(columns="sway")
    table = people.round(6).round({"order_value": 2}).astype({"purchases": int})
    table.insert(0, "customer_id", found.labels)
    table["buys_anyway"] = np.where(people["p_without"] >= ANYWAY, "yes", "no")
    return marked.write(workspace, table, table.index, target)


def with_goods(
    workspace: Workspace,
    audience: Audience,
    offered: Sequence[Goods],
    terms: Terms,
    season: float,
    progress: Progress = silent,
) -> Audience:
    """The audience, with each person's chance of buying, and spend on, the goods on offer.

    `season` is the trade from the day of delivery, as a multiple of that from the as-of date.
    """
    require(
        not terms.model,
        f"The model “{terms.model}” knows nothing of {offered[0]}. Plan this offer without it.",
    )
    model = _model(workspace, audience.outlook.as_of, progress)
    people, known, error = audience.people.copy(), {}, audience.outlook.level_error
    for goods in dict.fromkeys(offered):
        takers = model.takers(goods, terms.days, part(progress, 0.3, 1))
        theirs = takers.customers.reindex(people.index)
        theirs = theirs.fillna({"p_without": 0, "order_value": 0, "sway": 1})
        early = min(EFFECT_DAYS / terms.days, 1)
        people[column("p_buy", goods)] = 1 - (1 - theirs["p_without"]) ** season
        people[column("p_early", goods)] = 1 - (1 - theirs["p_without"]) ** (season * early)
        people[column("order_value", goods)] = terms.order_value or theirs["order_value"]
        people[column("sway", goods)] = theirs["sway"]
        known[goods] = Knowledge(
            Evidence.ASSUMED, past_offers=takers.past_offers, cautions=takers.cautions
        )
        error = max(error, takers.level_error)
    outlook = replace(audience.outlook, level_error=error)
    return replace(audience, people=people, outlook=outlook, basis=Basis(known))


def _model(workspace: Workspace, as_of: date, progress: Progress) -> TakerModel:
    progress("Reading what was bought", 0)
    with workspace.reading() as db:
        lines, items = product_sales.lines(db, as_of)
        progress("Reading past offers", 0.2)
        orders, mailings = product_sales.orders(db, as_of), product_sales.mailings(db, as_of)
    return TakerModel(lines, items, orders, mailings, as_of)

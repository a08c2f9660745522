"""Next products for each customer: to look at, as a file, or as columns on a campaign's list."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from planner.common import figures
from planner.common.entry import require
from planner.common.errors import InputError
from planner.common.figures import counted
from planner.common.progress import Progress, part, silent
from planner.exporting.files import TABLES, Exported, Target
from planner.exporting.lists import RECOMMENDED
from planner.exporting.tables import write_slices
from planner.insights.recommend.history import History, gather
from planner.insights.recommend.model import ProductModel, fit
from planner.insights.recommend.picks import BEST_SELLER, pick, summary_of
from planner.insights.recommend.request import MOST_COLUMNS, USUAL_TOP, require_top
from planner.insights.recommend.results import Suggestion, Suggestions
from planner.reports.exhibits import Exhibit
from planner.reports.insights import recommend
from planner.store.customers import customers
from planner.store.db.workspace import Workspace
from planner.store.sales import ownership
from planner.store.workspace import shop
from planner.workflows.customers import marked

_COLUMNS = ("customer_id", "rank", "product", "name", "reason")


@dataclass(frozen=True, eq=False)
class BoughtProducts:
    as_of: date
    revision: int
    history: History
    labels: "pd.Series[str]"


@dataclass(frozen=True, eq=False)
class Recommender:
    purchases: BoughtProducts
    model: ProductModel


def read_purchases(
    workspace: Workspace, as_of: date | None = None, progress: Progress = silent
) -> BoughtProducts:
    progress("Reading your orders", 0)
    when = f" up to {figures.day(as_of)}" if as_of else ""
    with workspace.reading() as db:
        # With no date given, a return after the latest order counts too.
        history = gather(*ownership.ownership(db, as_of or date.max))
        as_of = shop.as_of(db, as_of)
        revision, labels = shop.profile(db).revision, ownership.known_by(db, as_of)
    if history is None:
        raise InputError(
            f"No order{when} says which products were bought. Recommendations and look-alikes need "
            "line items: import orders with a row for each product, and its code or name."
        )
    return BoughtProducts(as_of, revision, history, labels)


def learn(
    workspace: Workspace, as_of: date | None = None, progress: Progress = silent
) -> Recommender:
    purchases = read_purchases(workspace, as_of, progress)
    return Recommender(purchases, fit(purchases.history, progress=part(progress, 0.4, 1)))


def summarise(recommender: Recommender, progress: Progress = silent) -> list[Exhibit]:
    purchases = recommender.purchases
    keys = purchases.labels.index.to_numpy()
    require(len(keys) > 0, "No order names its customer, so there is nobody to recommend to.")
    return recommend.summary(summary_of(recommender.model, keys, purchases.as_of, progress))


def for_customer(workspace: Workspace, recommender: Recommender, who: str) -> list[Exhibit]:
    with workspace.reading() as db:
        shop.require_unchanged(db, recommender.purchases.revision)
        (card,) = customers.cards(db, [customers.get(db, who).id])
    (table,) = _tables(recommender, pd.Series([card.label], [card.key]), USUAL_TOP, silent)
    products = tuple(map(Suggestion, table["product"], table["name"], table["reason"]))
    return recommend.suggestions(Suggestions(card.name or card.label, products))


def export(
    workspace: Workspace,
    target: Target,
    top: int = USUAL_TOP,
    as_of: date | None = None,
    progress: Progress = silent,
) -> Exported:
    require_top(top)
    target.check(TABLES)
    recommender = learn(workspace, as_of, part(progress, 0, 0.4))
    labels = recommender.purchases.labels
    marks = marked.channels(workspace, labels.index)
    by_label = dict(zip(labels[marks != ""], marks[marks != ""], strict=True))
    tables = (
        table.assign(**{marked.COLUMN: [by_label.get(id_, "") for id_ in table["customer_id"]]})
        for table in _tables(recommender, labels, top, part(progress, 0.4, 1))
    )
    texts = (recommender.purchases.history.products[column] for column in ("code", "name"))
    ascii_only = all(column.str.cat().isascii() for column in (labels, *texts))
    rows = write_slices((*_COLUMNS, marked.COLUMN), tables, target, byte_order_mark=not ascii_only)
    return Exported(target.path, rows, marked.notices(marks))


def merge_fields(
    workspace: Workspace, keys: "pd.Series[int]", top: int, as_of: date, progress: Progress = silent
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """A column of product names for each rank, and notices. The key 0 gets the best sellers."""
    require_top(top, MOST_COLUMNS)
    model = learn(workspace, as_of, part(progress, 0, 0.6)).model
    titles, chosen = model.history.titles, np.full((len(keys), top), -1, np.int32)
    for picks in pick(model, np.asarray(keys, np.int64), top, part(progress, 0.6, 1)):
        chosen[picks["place"], picks["rank"] - 1] = picks["product"]
    columns = [f"{RECOMMENDED}{rank}" for rank in range(1, top + 1)]
    table = pd.DataFrame(np.append(titles, "")[chosen], keys.index, columns)
    short = int((chosen[:, -1] < 0).sum())
    used = model.history.products.iloc[np.unique(chosen[chosen >= 0])]
    # A file with one column for the product often has names in it, which need no warning.
    nameless = int(((used["name"] == "") & used["code"].str.fullmatch(r"\S*\d\S*")).sum())
    notices = {
        f"Products are recommended as of {figures.day(as_of)}. Check that they are in stock.": True,
        f"Blank cells in {counted(short, 'row')}: too few products are new to them.": short,
        f"The code stands in for the name of {counted(nameless, 'product')} with none.": nameless,
    }
    return table, tuple(filter(notices.get, notices))


def _tables(
    recommender: Recommender, labels: "pd.Series[str]", top: int, progress: Progress
) -> Iterator[pd.DataFrame]:
    history = recommender.purchases.history
    ids, codes, titles = labels.to_numpy(), history.products["code"].to_numpy(), history.titles
    for picks in pick(recommender.model, labels.index.to_numpy(), top, progress):
        because = np.where(picks["because"] == BEST_SELLER, "", titles[picks["because"]])
        reasons = list(map(recommend.reason, because, picks["from_text"].tolist()))
        product = picks["product"]
        cells = (ids[picks["place"]], picks["rank"], codes[product], titles[product], reasons)
        yield pd.DataFrame(dict(zip(_COLUMNS, cells, strict=True)))

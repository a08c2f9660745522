"""The customer book, derived from identities, profiles and the ledger."""

import json

import pandas as pd
from sqlmodel import Session

from planner.common.matching import folded
from planner.common.person import ADDRESS_FIELDS, DETAIL_FIELDS
from planner.common.progress import Progress, part, silent
from planner.common.units import MINOR
from planner.store import frames
from planner.store.ledger import FOREVER, LEDGER
from planner.store.sql import run
from planner.store.tables.people import EMAIL_SOURCE, HAND_SOURCE, Details

# A customer list is the shop's own word on a person, so it outranks what an order says.
PROFILE_RANK = "p.listed DESC, p.day DESC, m.reach DESC, p.id DESC"

# Fields that only make sense together are taken from one profile.
_GROUPS = (
    ("first_name", "last_name"),
    ("company",),
    ("email",),
    ("phone", "phone_key"),
    (*ADDRESS_FIELDS, "household"),
)
_SEARCHED = ("first_name", "last_name", "company", "email", "label", "city", "postcode", "phone")
_STEP = "Updating the customer book"


def rebuild(db: Session, progress: Progress = silent) -> None:
    """Bring the customers of the identities in the temporary table `touched` up to date."""
    run(db, "DELETE FROM customer WHERE id IN touched")
    progress(_STEP, 0.2)
    book = _labels(db).to_frame()
    if book.empty:
        return
    book = book.join(_details(db, book.index))
    progress(_STEP, 0.4)
    book = book.join(_totals(db)).fillna({"orders": 0, "sales": 0})
    searched = [book[field].tolist() for field in _SEARCHED]
    searched.append(_tags(db).reindex(book.index, fill_value="").tolist())
    book["search_text"] = [
        folded(" ".join(filter(None, words))) for words in zip(*searched, strict=True)
    ]
    frames.insert(db, "customer", book.reset_index(), part(progress, 0.6, 1), _STEP)


def _labels(db: Session) -> "pd.Series[str]":
    """The shop's own id, with its source in front where another customer has it too."""
    ids = frames.read(
        db,
        """SELECT customer_id AS id, source, ref FROM identity WHERE id IN touched
           ORDER BY customer_id, source = :hand, source = :email, source, ref""",
        hand=HAND_SOURCE,
        email=EMAIL_SOURCE,
    ).drop_duplicates("id")
    clashing = ids["ref"].duplicated(keep=False)
    ids.loc[clashing, "ref"] = ids["source"][clashing] + ":" + ids["ref"][clashing]
    return ids.set_index("id")["ref"].rename("label")


def _details(db: Session, customers: "pd.Index[int]") -> pd.DataFrame:
    profiles = frames.read(
        db,
        f"""SELECT i.customer_id, p.id, p.edited,
                   {", ".join(f"p.{field}" for field in Details.model_fields)}
            FROM profile p JOIN identity i ON i.id = p.identity_id
                           LEFT JOIN imports m ON m.id = p.import_id
            WHERE p.identity_id IN touched ORDER BY {PROFILE_RANK}""",
    ).set_index("customer_id")
    parts = [
        _corrected(_best(profiles[list(group)]).reindex(customers, fill_value=""), profiles)
        for group in _GROUPS
    ]
    return pd.concat(parts, axis=1).assign(
        attributes=_attributes(profiles["attributes"]).reindex(customers, fill_value=""),
        listed=customers.isin(profiles.index[profiles["listed"] == 1]),
    )


def _best(ranked: pd.DataFrame) -> pd.DataFrame:
    """Each customer's first usable statement, else their first that says anything."""
    stated = ranked[(ranked != "").any(axis=1)]
    usable = stated.iloc[:, -1] != ""
    stated = pd.concat([stated[usable], stated[~usable]])
    return stated[~stated.index.duplicated()]


def _corrected(best: pd.DataFrame, profiles: pd.DataFrame) -> pd.DataFrame:
    """The user's correction stands until a file says something that none had said before it."""
    fields = list(best.columns)
    edits = profiles[profiles["edited"] != ""]
    edits = edits.loc[[not set(fields).isdisjoint(names.split()) for names in edits["edited"]]]
    theirs = profiles[profiles.index.isin(edits.index)]
    for customer, latest in edits.groupby(level=0)["id"].max().items():
        said = theirs[theirs.index == customer]
        values = pd.MultiIndex.from_frame(said[fields])
        known = values.isin(values[said["id"] <= latest])
        news = _best(said.loc[~known & (said["edited"] == ""), fields])
        winner = news if len(news) else said.loc[said["id"] == latest, fields]
        best.loc[best.index == customer] = winner.iloc[0].tolist()
    return best


def _tags(db: Session) -> "pd.Series[str]":
    return frames.read(
        db,
        """SELECT i.customer_id, group_concat(t.tag, ' ') AS tags
           FROM tag t JOIN identity i ON i.id = t.identity_id
           WHERE t.identity_id IN touched GROUP BY i.customer_id""",
    ).set_index("customer_id")["tags"]


def _attributes(ranked: "pd.Series[str]") -> "pd.Series[str]":
    stated = ranked[ranked != ""]
    several = stated.index.duplicated(keep=False)
    merged: dict[object, dict[str, str]] = {}
    for customer, text in stated[several].items():
        merged[customer] = json.loads(text) | merged.get(customer, {})
    texts = {key: json.dumps(values, ensure_ascii=False) for key, values in merged.items()}
    return pd.concat([stated[~several], pd.Series(texts, dtype=str)]) if texts else stated


def _totals(db: Session) -> pd.DataFrame:
    totals = frames.read(
        db,
        f"""{LEDGER} SELECT i.customer_id AS id, sum(purchase) AS orders, sum(amount) AS sales,
                   min(day) FILTER (WHERE purchase) AS first_day,
                   max(day) FILTER (WHERE purchase) AS last_day
            FROM ledger l JOIN identity i ON i.id = l.identity_id
            WHERE l.identity_id IN touched GROUP BY i.customer_id""",
        as_of=FOREVER,
    )
    return totals.astype({"id": "int64"}).set_index("id").astype(float)


def everyone(db: Session) -> pd.DataFrame:
    """The whole book by customer key, with `sales` in major units and an ISO `last_order`."""
    return frames.read(
        db,
        f"""SELECT id, label, {", ".join(DETAIL_FIELDS)}, attributes, orders,
                   sales / {MINOR}.0 AS sales,
                   coalesce(date(last_day * 86400, 'unixepoch'), '') AS last_order,
                   (SELECT coalesce(group_concat(tag, ', '), '') FROM tag JOIN identity i
                    ON i.id = identity_id WHERE i.customer_id = customer.id) AS tags
            FROM customer ORDER BY label""",
    ).set_index("id")

"""Who may be contacted, read from the consent log each time that it matters."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlmodel import Session

from planner.common.channel import EVERY_CHANNEL, Answer, Channel, Standing
from planner.common.matching import usable_email
from planner.store import columns, frames
from planner.store.columns import Ints, Texts
from planner.store.sql import id_table, run

_PERSON = "i.source || ':' || i.ref"
SUBJECTS = {
    "person": (_PERSON, "1"),
    "id": ("i.ref", "1"),
    "email": ("p.email", "p.email = cu.email"),
    "phone": ("p.phone_key", "p.phone_key = cu.phone_key"),
    "own_phone": (f"{_PERSON} || ':' || p.phone_key", "p.phone_key = cu.phone_key"),
    "address": ("p.household", "p.household = cu.household"),
}
"""What an event can be about: its key in terms of an identity `i` or one of its profiles `p`, and
whether that is still how the customer `cu` is reached. An `id` is one in any source."""

DESTINATIONS = {
    Channel.MAIL: "household",
    Channel.EMAIL: "email",
    Channel.SMS: "phone_key",
    Channel.PHONE: "phone_key",
    Channel.OTHER: "id",
}
"""The customer's field that says where a message goes."""
_EVENT = ("customer", "id", "current", "every", "answer", "day", "recorded_day", "import_id")
_ANSWER = "CASE c.answer {} END".format(
    " ".join(f"WHEN '{answer}' THEN {place}" for place, answer in enumerate(Answer))
)


def standing(
    db: Session, channel: Channel, customers: Iterable[int] | None = None
) -> "pd.Series[str]":
    """A `Standing`, by customer key."""
    among = _among(db, customers)
    query = f"SELECT id, {DESTINATIONS[channel]} AS destination FROM customer cu WHERE {among}"
    (keys,), (destinations,) = columns.read(db, query, "id", "destination")
    found = objections(db, channel, keys, destinations, among)
    place = np.select(list(found.values()), list(range(len(found))), len(found))
    return pd.Series(np.array([*found, Standing.ALLOWED], object)[place], keys, object)


def objections(
    db: Session, channel: Channel, keys: Ints, destinations: Texts | None, among: str = "1"
) -> dict[Standing, NDArray[np.bool_]]:
    """Which of these customers each applies to, the gravest first."""
    said = _events(db, channel, among)
    usable = np.ones(len(keys), bool) if destinations is None else destinations != ""
    if channel is Channel.EMAIL and destinations is not None:
        usable[usable] = [usable_email(email) for email in destinations[usable]]
    must_agree = np.isin(keys, _only_on_a_marketplace(db, said)) | channel.needs_consent
    return {
        Standing.OPTED_OUT: np.isin(keys, _standing_opt_outs(said)["customer"]),
        Standing.NO_DETAILS: ~usable,
        Standing.NO_CONSENT: ~np.isin(keys, _consenting(said)) & must_agree,
    }


def events(db: Session, channel: Channel, customers: Iterable[int] | None) -> pd.DataFrame:
    """The events that bear on these customers. `standing` marks the opt-outs in force."""
    said = _events(db, channel, _among(db, customers))
    return said.assign(standing=said.index.isin(_standing_opt_outs(said).index))


def _among(db: Session, customers: Iterable[int] | None) -> str:
    if customers is None:
        return "1"
    id_table(db, "wanted", customers)
    return "cu.id IN wanted"


def _events(db: Session, channel: Channel, among: str) -> pd.DataFrame:
    """The log's events for each customer, under any id, e-mail, phone or address they ever had.

    Of an import that was undone, only the opt-outs count.
    """
    channels = {"channel": channel.value, "every": EVERY_CHANNEL}
    heard = "c.channel IN (:channel, :every)"
    kinds = list(SUBJECTS)
    if among == "1":  # Reading the log once saves a pass over the customers for each other kind.
        logged = f"SELECT DISTINCT subject_kind FROM consent c WHERE {heard}"
        kinds = [kind for (kind,) in run(db, logged, **channels)]
    found = [np.zeros((len(_EVENT), 0), np.int64)]
    for kind in kinds:
        subject, current = SUBJECTS[kind]
        query = f"""SELECT cu.id AS customer, c.id, {current} AS current,
                           c.channel = :every AS every, {_ANSWER} AS answer,
                           coalesce(c.day, 0) AS day, c.recorded_day,
                           coalesce(c.import_id, 0) AS import_id
                    FROM customer cu JOIN identity i ON i.customer_id = cu.id
                    {"JOIN profile p ON p.identity_id = i.id" * ("p." in subject)}
                    JOIN consent c ON c.subject = {subject} AND c.subject_kind = '{kind}'
                    WHERE {among} AND {heard}"""
        found.append(np.array(columns.integers(db, query, " ".join(_EVENT), **channels)))
    said = pd.DataFrame(dict(zip(_EVENT, np.hstack(found), strict=True)))
    imports = frames.read(
        db,
        """SELECT id, source, file_name, kind != 'orders' AS listed, reach, undone FROM imports
           UNION ALL SELECT 0, '', '', 1, 0, 0""",
    ).astype({"source": "category", "file_name": "category"})
    said = said.join(imports.set_index("id"), on="import_id").assign(
        channel=pd.Categorical.from_codes(said["every"], pd.Index([channel.value, EVERY_CHANNEL])),
        answer=pd.Categorical.from_codes(said["answer"], pd.Index([a.value for a in Answer])),
        day=said["day"].where(said["day"] != 0),
        by_user=said["import_id"] == 0,
    )
    return said[(said["answer"] == Answer.OUT) | (said["undone"] == 0)]


def _standing_opt_outs(said: pd.DataFrame) -> pd.DataFrame:
    """An opt-out stands until an opt-in with a later date, or the user's own act, lifts it."""
    outs, ins = said[said["answer"] == Answer.OUT], said[said["answer"] == Answer.IN]
    latest_in = ins["day"].astype(float).groupby(ins["customer"]).max()
    users_word = ins[ins["by_user"] == 1].groupby("customer")["id"].max()
    out_day = outs["day"].astype(float).fillna(outs["recorded_day"].astype(float))
    lifted = (outs["customer"].map(latest_in) > out_day) | (
        outs["customer"].map(users_word) > outs["id"]
    )
    return outs[~lifted]


def _consenting(said: pd.DataFrame) -> "pd.Series[int]":
    """Those of whom some source's last word, on their present address or number, is yes."""
    answers = said[(said["answer"] != Answer.OUT) & (said["current"] == 1)]
    answers = answers[(answers["answer"] == Answer.IN) | (answers["channel"] != EVERY_CHANNEL)]
    last_words = answers.sort_values(["listed", "reach", "id"]).drop_duplicates(
        ["customer", "source"], keep="last"
    )
    return last_words.loc[last_words["answer"] == Answer.IN, "customer"]


def _only_on_a_marketplace(db: Session, said: pd.DataFrame) -> list[int]:
    """A marketplace's buyers may not be marketed to unasked, unless the shop knows them itself."""
    barred = said[(said["answer"] == Answer.NONE) & (said["channel"] == EVERY_CHANNEL)]
    id_table(db, "buyers", barred["customer"].tolist())
    known = frames.read(db, "SELECT customer_id, source FROM identity WHERE customer_id IN buyers")
    elsewhere = known.loc[~known["source"].isin(barred["source"]), "customer_id"]
    return barred.loc[~barred["customer"].isin(elsewhere), "customer"].tolist()

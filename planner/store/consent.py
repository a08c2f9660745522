"""Who may be contacted, read from the consent log each time that it matters."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.channel import EVERY_CHANNEL, Answer, Channel, Standing
from planner.common.matching import usable_email
from planner.store import frames
from planner.store.sql import id_table, scalar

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

_DESTINATION = {
    Channel.MAIL: "household",
    Channel.EMAIL: "email",
    Channel.SMS: "phone_key",
    Channel.PHONE: "phone_key",
    Channel.OTHER: "id",
}


def reach(db: Session, channel: Channel, customers: Iterable[int] | None = None) -> pd.DataFrame:
    """By customer key: `standing`, `destination` (where a message goes) and `household`."""
    among = _among(db, customers)
    people = frames.read(
        db,
        f"""SELECT id, {_DESTINATION[channel]} AS destination, household
            FROM customer cu WHERE {among}""",
    ).set_index("id")
    said = _events(db, channel, among)
    destination = people["destination"]
    usable = destination.map(usable_email) if channel is Channel.EMAIL else destination != ""
    must_agree = people.index.isin(_only_on_a_marketplace(db, said)) | channel.needs_consent
    objections = {
        Standing.OPTED_OUT: people.index.isin(_standing_opt_outs(said)["customer"]),
        Standing.NO_DETAILS: ~usable.to_numpy(bool),
        Standing.NO_CONSENT: ~people.index.isin(_consenting(said)) & must_agree,
    }
    place = np.select(list(objections.values()), list(range(3)), 3)
    return people.assign(standing=np.array([*objections, Standing.ALLOWED], object)[place])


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
    logged = """SELECT EXISTS (
        SELECT 1 FROM consent WHERE subject_kind = :kind AND channel IN (:channel, :every))"""
    channels = {"channel": channel.value, "every": EVERY_CHANNEL}
    query = " UNION ".join(
        f"""SELECT cu.id AS customer, c.id, c.subject_kind, c.channel, c.answer, c.day,
                   c.recorded_day, c.import_id, {current} AS current, m.id IS NULL AS by_user,
                   coalesce(m.source, '') AS source, coalesce(m.file_name, '') AS file_name,
                   coalesce(m.kind != 'orders', 1) AS listed, coalesce(m.reach, 0) AS reach
            FROM customer cu JOIN identity i ON i.customer_id = cu.id
            {"JOIN profile p ON p.identity_id = i.id" * ("p." in subject)}
            JOIN consent c ON c.subject = {subject} AND c.subject_kind = '{kind}'
            LEFT JOIN imports m ON m.id = c.import_id
            WHERE {scalar(db, logged, kind=kind, **channels)} AND {among}
              AND c.channel IN (:channel, :every) AND (c.answer = 'out' OR m.undone IS NOT 1)"""
        for kind, (subject, current) in SUBJECTS.items()
    )
    return frames.read(db, query, **channels)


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

"""Who may be contacted, read from the consent log each time that it matters."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.channel import EVERY_CHANNEL, Answer, Channel, Standing
from planner.common.matching import usable_email
from planner.store import frames
from planner.store.sql import id_table, scalar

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
    objections = {
        Standing.OPTED_OUT: people.index.isin(_opted_out(said)),
        Standing.NO_DETAILS: ~usable.to_numpy(bool),
        Standing.NO_CONSENT: ~people.index.isin(_consenting(said)) & channel.needs_consent,
    }
    place = np.select(list(objections.values()), list(range(3)), 3)
    return people.assign(standing=np.array([*objections, Standing.ALLOWED], object)[place])


def _among(db: Session, customers: Iterable[int] | None) -> str:
    if customers is None:
        return "1"
    id_table(db, "wanted", customers)
    return "cu.id IN wanted"


def _events(db: Session, channel: Channel, among: str) -> pd.DataFrame:
    """The log's events for each customer, under any id, e-mail, phone or address they ever had."""
    profiles = "JOIN profile p ON p.identity_id = i.id"
    person = "i.source || ':' || i.ref"
    subjects = {
        "person": ("", person, "1"),
        "email": (profiles, "p.email", "p.email = cu.email"),
        "phone": (profiles, "p.phone_key", "p.phone_key = cu.phone_key"),
        "own_phone": (profiles, f"{person} || ':' || p.phone_key", "p.phone_key = cu.phone_key"),
        "address": (profiles, "p.household", "p.household = cu.household"),
    }
    logged = "SELECT EXISTS (SELECT 1 FROM consent WHERE channel IN (:channel, :every))"
    anything = scalar(db, logged, channel=channel.value, every=EVERY_CHANNEL)
    query = " UNION ".join(
        f"""SELECT cu.id AS customer, c.id, c.answer, c.day, c.recorded_day, {current} AS current,
                   m.id IS NULL AS by_user, coalesce(m.source, '') AS source,
                   coalesce(m.kind != 'orders', 1) AS listed, coalesce(m.reach, 0) AS reach
            FROM customer cu JOIN identity i ON i.customer_id = cu.id {join}
            JOIN consent c ON c.subject = {subject} AND c.subject_kind = '{kind}'
            LEFT JOIN imports m ON m.id = c.import_id
            WHERE {anything} AND {among} AND c.channel IN (:channel, :every)"""
        for kind, (join, subject, current) in subjects.items()
    )
    return frames.read(db, query, channel=channel.value, every=EVERY_CHANNEL)


def _opted_out(said: pd.DataFrame) -> "pd.Series[int]":
    """An opt-out stands until an opt-in with a later date, or the user's own act, lifts it."""
    outs, ins = said[said["answer"] == Answer.OUT], said[said["answer"] == Answer.IN]
    latest_in = ins["day"].astype(float).groupby(ins["customer"]).max()
    users_word = ins[ins["by_user"] == 1].groupby("customer")["id"].max()
    out_day = outs["day"].astype(float).fillna(outs["recorded_day"].astype(float))
    lifted = (outs["customer"].map(latest_in) > out_day) | (
        outs["customer"].map(users_word) > outs["id"]
    )
    return outs.loc[~lifted, "customer"]


def _consenting(said: pd.DataFrame) -> "pd.Series[int]":
    """Those of whom some source's last word, on their present address or number, is yes."""
    answers = said[(said["answer"] != Answer.OUT) & (said["current"] == 1)]
    last_words = answers.sort_values(["listed", "reach", "id"]).drop_duplicates(
        ["customer", "source"], keep="last"
    )
    return last_words.loc[last_words["answer"] == Answer.IN, "customer"]

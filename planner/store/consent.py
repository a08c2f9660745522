"""Who may be contacted, read from the consent log each time that it matters."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.arrays import Ints, Texts
from planner.common.channel import EVERY_CHANNEL, Answer, Channel, Standing
from planner.common.emails import usable_email
from planner.store import columns, frames
from planner.store.sql import id_table, run, scalar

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
OBJECTIONS = (Standing.OPTED_OUT, Standing.NO_DETAILS, Standing.NO_CONSENT)
_MANY = 5_000
_EVENT = ("customer", "id", "current", "channel", "answer", "day", "recorded_day", "import_id")
_WORDS = {"channel": [EVERY_CHANNEL, *map(str, Channel)], "answer": list(map(str, Answer))}


def standing(db: Session, customers: Iterable[int] | None = None) -> pd.DataFrame:
    """By customer key, a column for each channel that holds a `Standing`."""
    among = _among(db, customers)
    keys, details = destinations(db, among)
    found = objections(db, keys, details, among)
    words = np.array([*OBJECTIONS, Standing.ALLOWED], object)
    return pd.DataFrame(
        {str(channel): words[found[channel]] for channel in Channel}, keys, dtype=object
    )


def destinations(db: Session, among: str = "1") -> tuple[Ints, dict[str, Texts]]:
    """The customers' keys in order, and for each of them the fields that messages go to."""
    keys = np.sort(columns.ids(db, f"SELECT id FROM customer cu WHERE {among}"))
    fields = ("household", "email", "phone_key")
    query = f"SELECT * FROM customer cu WHERE {among} AND {' || '.join(fields)} != ''"
    (described,), texts = columns.read(db, query, "id", " ".join(fields))
    details, rows = {}, np.searchsorted(keys, described)
    for name, values in zip(fields, texts, strict=True):
        details[name] = np.full(len(keys), "", object)
        details[name][rows] = values
    return keys, details


def objections(
    db: Session, keys: Ints, details: Mapping[str, Texts], among: str = "1"
) -> dict[Channel, Ints]:
    """For each of these customers, the place in `OBJECTIONS` of the first that applies, or −1."""
    log, found = _events(db, among), {}
    marketplace = np.isin(keys, _only_on_a_marketplace(db, log))
    for channel in Channel:
        said, usable = _on(log, channel), np.ones(len(keys), bool)
        if (ways := details.get(DESTINATIONS[channel])) is not None:
            usable = ways != ""
            if channel is Channel.EMAIL:
                usable[usable] = [usable_email(email) for email in ways[usable]]
        opted_out = np.isin(keys, _standing_opt_outs(said)["customer"])
        unasked = marketplace | channel.needs_consent
        if unasked.any():
            unasked &= ~np.isin(keys, _consenting(said))
        found[channel] = np.select([opted_out, ~usable, unasked], range(len(OBJECTIONS)), -1)
    return found


def events(db: Session, customers: Iterable[int] | None) -> pd.DataFrame:
    """The events that bear on these customers."""
    return _events(db, _among(db, customers))


def opt_outs(log: pd.DataFrame, channel: Channel) -> pd.DataFrame:
    """Of these `events`, the opt-outs that are in force on a channel."""
    return _standing_opt_outs(_on(log, channel))


def _on(log: pd.DataFrame, channel: Channel) -> pd.DataFrame:
    return log[log["channel"].isin([channel.value, EVERY_CHANNEL])]


def _among(db: Session, customers: Iterable[int] | None) -> str:
    if customers is None:
        return "1"
    id_table(db, "wanted", customers)
    return "cu.id IN wanted"


def _events(db: Session, among: str) -> pd.DataFrame:
    """The log's events for each customer, under any id, e-mail, phone or address they ever had.

    Of an import that was undone, only the opt-outs count.
    """
    kinds = list(SUBJECTS)
    if among == "1" or scalar(db, "SELECT count(*) FROM wanted") > _MANY:
        # Reading the log once saves a pass over the customers for each kind that it lacks.
        kinds = [kind for (kind,) in run(db, "SELECT DISTINCT subject_kind FROM consent")]
    found = [np.array(columns.integers(db, _query(k, among), " ".join(_EVENT))) for k in kinds]
    rows = np.hstack([np.zeros((len(_EVENT), 0), np.int64), *found])
    said = pd.DataFrame(dict(zip(_EVENT, rows, strict=True)))
    imports = frames.read(
        db,
        """SELECT id, source, file_name, kind != 'orders' AS listed, reach, undone FROM imports
           UNION ALL SELECT 0, '', '', 1, 0, 0""",
    ).astype({"source": "category", "file_name": "category"})
    said = said.join(imports.set_index("id"), on="import_id").assign(
        day=said["day"].where(said["day"] != 0),
        by_user=said["import_id"] == 0,
        **{n: pd.Categorical.from_codes(said[n], pd.Index(words)) for n, words in _WORDS.items()},
    )
    return said[(said["answer"] == Answer.OUT) | (said["undone"] == 0)]


def _query(kind: str, among: str) -> str:
    subject, current = SUBJECTS[kind]
    numbered = ", ".join(
        f"""CASE c.{name} {" ".join(f"WHEN '{w}' THEN {n}" for n, w in enumerate(words))} END
            AS {name}"""
        for name, words in _WORDS.items()
    )
    by_profile = "p." in subject
    return f"""SELECT cu.id AS customer, c.id, {current} AS current, {numbered},
                      coalesce(c.day, 0) AS day, c.recorded_day,
                      coalesce(c.import_id, 0) AS import_id
               FROM customer cu CROSS JOIN identity i ON i.customer_id = cu.id
                    {"CROSS JOIN profile p ON p.identity_id = i.id" * by_profile}
                    CROSS JOIN consent c ON c.subject = {subject} AND c.subject_kind = '{kind}'
               WHERE {among}"""


def _standing_opt_outs(said: pd.DataFrame) -> pd.DataFrame:
    """An opt-out stands until an opt-in with a later date, or the user's own act, lifts it."""
    outs, ins = said[said["answer"] == Answer.OUT], said[said["answer"] == Answer.IN]
    if outs.empty:
        return outs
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
    if barred.empty:
        return []
    id_table(db, "buyers", barred["customer"].tolist())
    known = frames.read(db, "SELECT customer_id, source FROM identity WHERE customer_id IN buyers")
    elsewhere = known.loc[~known["source"].isin(barred["source"]), "customer_id"]
    return barred.loc[~barred["customer"].isin(elsewhere), "customer"].tolist()

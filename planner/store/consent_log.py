"""Adding to the consent log."""

from collections.abc import Iterable
from datetime import date

import pandas as pd
from sqlmodel import Session

from planner.common.channel import EVERY_CHANNEL, Answer, Channel
from planner.common.units import day_number
from planner.store import consent, frames, shop
from planner.store.sql import run, scalar
from planner.store.tables.people import Consent, Customer
from planner.store.tables.shop import Import

_COLUMNS = "subject_kind, subject, channel, answer, day, recorded_day, import_id"
_BY_PHONE = (Channel.SMS, Channel.PHONE)


def log_file(db: Session, origin: Import, people: pd.DataFrame, consents: pd.DataFrame) -> set[int]:
    """Log each answer under the keys that it speaks for, unless the log already says so.

    Returns the `identity_id`s of the people of whom it said something new.
    """
    keys = people[["identity_id", "source", "ref", "email", "phone_key", "household"]]
    said = consents.join(keys, on="person")
    columns = ["subject_kind", "subject", "channel", "answer", "day", "identity_id"]
    events = _keyed(said, bare=origin.kind == "opt-outs")[columns]
    frames.stage(db, "said", _without_contested(events))
    _drop_known(db, origin)
    run(
        db,
        f"""INSERT INTO consent ({_COLUMNS})
            SELECT subject_kind, subject, channel, answer, nullif(day, 0), :today, :origin
            FROM said ORDER BY position""",
        today=day_number(date.today()),
        origin=origin.id,
    )
    return {id_ for (id_,) in run(db, "SELECT identity_id FROM said")}


def record(db: Session, customer: Customer, channel: str, answer: Answer) -> None:
    """The user's own word on a customer."""
    said = frames.read(
        db, "SELECT source, ref FROM identity WHERE customer_id = :id", id=customer.id
    ).assign(channel=channel, answer=answer, **customer.model_dump(include={"email", "phone_key"}))
    events = _keyed(said, bare=False)[["subject_kind", "subject", "channel"]].drop_duplicates()
    today = day_number(date.today())
    for kind, subject, on in events.itertuples(index=False):
        # Undated, so that a lift cannot outrank an opt-out that is imported after it.
        db.add(
            Consent(
                subject_kind=kind,
                subject=subject,
                channel=on,
                answer=answer,
                day=None,
                recorded_day=today,
                import_id=None,
            )
        )
    shop.outdate_drafts(db)


def pin_opt_outs(db: Session, customers: Iterable[int] | None) -> None:
    """Tie standing opt-outs to the person, before the detail that they hang on may be lost."""
    log = consent.events(db, customers)
    for channel in Channel:
        standing = consent.opt_outs(log, channel)[["customer", "id"]]
        frames.stage(db, "pinned", standing.drop_duplicates())
        run(
            db,
            f"""INSERT INTO consent ({_COLUMNS})
                SELECT 'person', i.source || ':' || i.ref, :channel, c.answer, c.day,
                       c.recorded_day, c.import_id
                FROM pinned JOIN consent c USING (id) JOIN identity i ON i.customer_id = customer
                WHERE NOT (c.subject_kind = 'person' AND c.subject = i.source || ':' || i.ref)
                  AND NOT EXISTS (
                      SELECT 1 FROM consent k
                      WHERE k.subject = i.source || ':' || i.ref AND k.subject_kind = 'person'
                        AND k.channel IN (:channel, :every) AND k.answer = 'out'
                        AND k.import_id IS c.import_id AND k.recorded_day = c.recorded_day)""",
            channel=channel.value,
            every=EVERY_CHANNEL,
        )


def _keyed(said: pd.DataFrame, bare: bool) -> pd.DataFrame:
    """Consent is given for one address or number; an opt-out follows the person as well."""
    opt_out = said["answer"] == Answer.OUT
    has_phone = said["phone_key"] != ""
    by_email = (said["email"] != "") & (opt_out | (said["channel"] == Channel.EMAIL))
    by_phone = has_phone & said["channel"].isin(_BY_PHONE)
    person = said["source"] + ":" + said["ref"]
    if bare:
        # A bare list says nothing of whose ids it holds, or of who else shares a detail.
        subjects = {
            "id": (said["ref"] != "", said["ref"]),
            "person": (said["ref"].str.contains(":"), said["ref"]),
            "email": (by_email, said["email"]),
            "phone": (has_phone, said["phone_key"]),
            "address": (said["household"] != "", said["household"]),
        }
    else:
        subjects = {
            "person": (opt_out | ~(by_email | by_phone), person),
            "email": (by_email, said["email"]),
            "phone": (by_phone & opt_out, said["phone_key"]),
            # Two numbers can share a key, and one's yes must not pass to the other.
            "own_phone": (by_phone & ~opt_out, person + ":" + said["phone_key"]),
        }
    events = [
        said[rows].assign(subject_kind=kind, subject=subject[rows])
        for kind, (rows, subject) in subjects.items()
    ]
    # "Do not contact" also silences the number for whoever else has it, but not their post.
    silenced = said[opt_out & (said["channel"] == EVERY_CHANNEL) & has_phone & (not bare)]
    events += [
        silenced.assign(subject_kind="phone", subject=silenced["phone_key"], channel=channel.value)
        for channel in _BY_PHONE
    ]
    return pd.concat(events, ignore_index=True)


def _without_contested(events: pd.DataFrame) -> pd.DataFrame:
    """Where people who share an e-mail address disagree, the no stands."""
    shared = events[events["subject"].duplicated(keep=False)]
    about = pd.MultiIndex.from_frame(shared[["subject_kind", "subject", "channel"]])
    contested = about.isin(about[shared["answer"] == Answer.NONE])
    return events.drop(shared.index[contested & (shared["answer"] == Answer.IN)])


def _drop_known(db: Session, origin: Import) -> None:
    """An undated opt-out in a new file may be a new one, so it is news again after any lift."""
    seen = "SELECT EXISTS (SELECT 1 FROM imports WHERE digest = :digest AND id < :id)"
    last_lift = """SELECT coalesce(max(id), 0) FROM consent
                   WHERE answer = 'in' AND (day OR import_id IS NULL)"""
    same_file = scalar(db, seen, digest=origin.digest, id=origin.id)
    run(
        db,
        """DELETE FROM said WHERE answer || day = (
               SELECT c.answer || coalesce(c.day, 0)
               FROM consent c JOIN imports m ON m.id = c.import_id
               WHERE c.subject = said.subject AND c.subject_kind = said.subject_kind
                 AND c.channel = said.channel AND (c.answer = 'out') = (said.answer = 'out')
                 AND m.source = :source AND m.kind = :kind AND m.reach = :reach
                 AND CASE WHEN c.answer = 'out' THEN c.day OR c.id > :lift ELSE NOT m.undone END
               ORDER BY c.id DESC LIMIT 1)""",
        source=origin.source,
        kind=origin.kind,
        reach=origin.reach,
        lift=0 if same_file else scalar(db, last_lift),
    )

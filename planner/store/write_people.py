"""Storing the people of an imported file."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlmodel import Session

from planner.common.channel import EVERY_CHANNEL, Answer
from planner.common.matching import household_key, phone_key
from planner.common.person import DETAIL_FIELDS
from planner.common.units import day_number
from planner.store import frames
from planner.store.book import PROFILE_RANK
from planner.store.sql import run, scalar
from planner.store.tables.people import EMAIL_SOURCE, Details
from planner.store.tables.shop import Import

_STATED = (*DETAIL_FIELDS, "attributes")


@dataclass(frozen=True)
class StoredPeople:
    identities: NDArray[np.int64]
    """One for each row of the file's people."""
    changed: set[int]
    """The identities that are new, or of whom the file said something new."""


def store_people(
    db: Session, origin: Import, people: pd.DataFrame, consents: pd.DataFrame, listed: bool
) -> StoredPeople:
    """`people` and `consents` are as in `ParsedFile`; people also have their latest `day`."""
    by_email = people["ref"] == ""
    people = people.assign(
        source=np.where(by_email, EMAIL_SOURCE, origin.source),
        ref=people["ref"].mask(by_email, people["email"]),
        phone_key=[phone and phone_key(phone) for phone in people["phone"].tolist()],
        household=[
            household_key(*lines) if any(lines) else ""
            for lines in people[["address", "address2", "city", "postcode"]].to_numpy().tolist()
        ],
        listed=listed,
    )
    last_known = scalar(db, "SELECT coalesce(max(id), 0) FROM identity")
    identities = _identify(db, origin, people, last_known)
    people["identity_id"] = identities
    changed = set(identities[identities > last_known].tolist())
    changed |= _add_profiles(db, origin, people, listed)
    changed |= _log_consents(db, origin, people, consents)
    return StoredPeople(identities, changed)


def _identify(
    db: Session, origin: Import, people: pd.DataFrame, last_known: int
) -> NDArray[np.int64]:
    """New identities are numbered in order of their refs, so the file's row order is no matter."""
    frames.stage(db, "named", people[["source", "ref"]])
    run(
        db,
        """INSERT INTO identity (id, customer_id, source, ref, import_id)
           SELECT id, id, source, ref, :origin FROM (
               SELECT :last + row_number() OVER (ORDER BY ref, source) AS id, source, ref
               FROM named n WHERE NOT EXISTS (
                   SELECT 1 FROM identity i WHERE i.ref = n.ref AND i.source = n.source)
               GROUP BY ref, source)""",
        last=last_known,
        origin=origin.id,
    )
    found = frames.read(
        db, "SELECT i.id FROM named n JOIN identity i USING (ref, source) ORDER BY n.position"
    )
    return found["id"].to_numpy(np.int64)


def _add_profiles(db: Session, origin: Import, people: pd.DataFrame, listed: bool) -> set[int]:
    columns = [*Details.model_fields, "identity_id", "day"]
    says_something = (people[list(_STATED)] != "").any(axis=1) | listed
    frames.stage(db, "stated", people.loc[says_something, columns])
    same = " AND ".join(f"known.{field} = stated.{field}" for field in (*_STATED, "day"))
    run(
        db,
        f"""DELETE FROM stated WHERE EXISTS (
                SELECT 1 FROM profile known
                WHERE known.identity_id = stated.identity_id AND {same} AND (
                    NOT stated.listed AND NOT known.listed OR known.id = (
                        SELECT p.id FROM profile p JOIN imports m ON m.id = p.import_id
                        WHERE p.identity_id = stated.identity_id AND p.listed = stated.listed
                        ORDER BY {PROFILE_RANK} LIMIT 1)))""",
    )
    names = ", ".join(columns)
    run(
        db,
        f"INSERT INTO profile ({names}, import_id) SELECT {names}, :origin FROM stated",
        origin=origin.id,
    )
    return {id_ for (id_,) in run(db, "SELECT identity_id FROM stated")}


def _log_consents(
    db: Session, origin: Import, people: pd.DataFrame, consents: pd.DataFrame
) -> set[int]:
    """Log each answer under the keys that it speaks for, unless the log already says so."""
    said = consents.join(people.drop(columns="day"), on="person")
    opt_out = said["answer"] == Answer.OUT
    by_email = (said["email"] != "") & (opt_out | (said["channel"] == "email"))
    by_phone = (said["phone_key"] != "") & said["channel"].isin(["sms", "phone"])
    # Consent is given for one address or number; an opt-out follows the person as well.
    person = said["source"] + ":" + said["ref"]
    subjects = {
        "person": (opt_out | ~(by_email | by_phone), person),
        "email": (by_email, said["email"]),
        "phone": (by_phone & opt_out, said["phone_key"]),
        # Numbers in two area codes can share a key, and one's yes must not pass to the other.
        "own_phone": (by_phone & ~opt_out, person + ":" + said["phone_key"]),
    }
    events = [
        said[rows].assign(subject_kind=kind, subject=subject[rows])
        for kind, (rows, subject) in subjects.items()
    ]
    # "Do not contact" also silences the number for whoever else has it, but not their post.
    silenced = said[opt_out & (said["channel"] == EVERY_CHANNEL) & (said["phone_key"] != "")]
    events += [
        silenced.assign(subject_kind="phone", subject=silenced["phone_key"], channel=channel)
        for channel in ("sms", "phone")
    ]
    columns = ["subject_kind", "subject", "channel", "answer", "day", "identity_id"]
    frames.stage(db, "said", _without_contested(pd.concat(events, ignore_index=True)[columns]))
    return _append_new(db, origin)


def _without_contested(events: pd.DataFrame) -> pd.DataFrame:
    """Where people who share an e-mail address disagree, the no stands."""
    about = pd.MultiIndex.from_frame(events[["subject_kind", "subject", "channel"]])
    contested = about.isin(about[events["answer"] == Answer.NONE])
    return events[~(contested & (events["answer"] == Answer.IN))]


def _append_new(db: Session, origin: Import) -> set[int]:
    run(
        db,
        """DELETE FROM said WHERE answer || day = (
               SELECT c.answer || coalesce(c.day, 0)
               FROM consent c JOIN imports m ON m.id = c.import_id
               WHERE c.subject = said.subject AND c.subject_kind = said.subject_kind
                 AND c.channel = said.channel AND (c.answer = 'out') = (said.answer = 'out')
                 AND m.source = :source AND m.kind = :kind AND m.reach = :reach
               ORDER BY c.id DESC LIMIT 1)""",
        source=origin.source,
        kind=origin.kind,
        reach=origin.reach,
    )
    run(
        db,
        """INSERT INTO consent
               (subject_kind, subject, channel, answer, day, recorded_day, import_id)
           SELECT subject_kind, subject, channel, answer, nullif(day, 0), :today, :origin
           FROM said ORDER BY position""",
        today=day_number(date.today()),
        origin=origin.id,
    )
    return {id_ for (id_,) in run(db, "SELECT identity_id FROM said")}

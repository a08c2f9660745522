"""Adding to the consent log."""

import json
from collections.abc import Collection, Iterable

import pandas as pd
from sqlmodel import Session, col, exists, or_, select

from planner.common import clock
from planner.common.units import day_number
from planner.domain.channel import EVERY_CHANNEL, Answer, Channel
from planner.domain.matching.homes import Home
from planner.store.consent.answers import (
    BLOCKING,
    NUMBER,
    YESES,
    Block,
    Withdrawal,
    distinct,
    withdrawals,
)
from planner.store.consent.blocks import BY_PHONE, Blocks
from planner.store.consent.subjects import About, Subject
from planner.store.customers import placeholders
from planner.store.db import bulk
from planner.store.db.sql import Condition, any_row, driver, highest, run, scalar
from planner.store.importing import imports
from planner.store.tables.people import Consent, Customer, Identity, Merge
from planner.store.tables.shop import Import
from planner.store.workspace import shop

_EVENT = ["subject_kind", "subject", "salt", "person", "channel", "answer", "day", "order_day"]
_DESCRIBED = ["email", "phone_key", "household", "city", "first_name", "last_name", "company"]


def of_people(db: Session, people: pd.DataFrame, consents: pd.DataFrame) -> pd.DataFrame:
    """A file's answers under the subjects that they speak for, each with its `row` of `people`."""
    said = consents.rename(columns={"person": "row"}).assign(salt="")
    details = people[_DESCRIBED].assign(person=people["source"] + ":" + people["ref"])
    placeholders.blank_out(db, details)
    blocking = said["answer"].isin(BLOCKING)
    yes_or_no = said[~blocking].join(details[["person", "email", "phone_key"]], on="row")
    events = [_yes_or_no(yes_or_no), _blocks(said[blocking].join(details, on="row"))]
    return pd.concat([part[[*_EVENT, "row"]] for part in events], ignore_index=True)


def _yes_or_no(said: pd.DataFrame) -> pd.DataFrame:
    """It is given for one address or number."""
    by_email = (said["channel"] == Channel.EMAIL) & (said["email"] != "")
    by_phone = said["channel"].isin(BY_PHONE) & (said["phone_key"] != "")
    own_phone = said["person"][by_phone] + ":" + said["phone_key"][by_phone]
    kind = pd.Series(About.PERSON.value, said.index, str)
    return said.assign(
        subject_kind=kind.mask(by_email, About.EMAIL.value).mask(by_phone, About.OWN_PHONE.value),
        subject=said["person"].mask(by_email, said["email"]).mask(by_phone, own_phone),
    )


def _blocks(said: pd.DataFrame) -> pd.DataFrame:
    """An opt-out is on the person and their destinations; a bounce, on one destination."""
    out, channel = said["answer"] == Answer.OUT, said["channel"]
    by_post = channel.isin([Channel.MAIL, EVERY_CHANNEL]) & (said["household"] != "")
    homes = [
        Subject.at(Home.of(household, city), first, last or company)
        for household, city, first, last, company in said.loc[by_post, _DESCRIBED[2:]].to_numpy()
    ]
    at_home = said[by_post].assign(
        subject_kind=[str(home.kind) for home in homes], subject=[home.key for home in homes]
    )
    events = [
        _under(said[out], About.PERSON, "person"),
        _under(said[out | (channel == Channel.EMAIL)], About.EMAIL, "email"),
        *(
            _under(said[channel.isin([by, EVERY_CHANNEL])], About.NUMBER, "phone_key").assign(
                channel=by.value
            )
            for by in BY_PHONE
        ),
        # With no name, an opt-out cannot tell its person from the others who live there.
        at_home[(at_home["subject_kind"] == About.RESIDENT) | ~out[by_post]],
    ]
    return pd.concat(events).assign(person="")


def _under(said: pd.DataFrame, kind: About, column: str) -> pd.DataFrame:
    said = said[said[column] != ""]
    return said.assign(subject_kind=kind.value, subject=said[column])


def sealed(events: pd.DataFrame, salt: str) -> pd.DataFrame:
    """The blocks among these, as digests, for people who have been erased."""
    blocks = events[events["answer"].isin(BLOCKING)]
    subjects = zip(blocks["subject_kind"], blocks["subject"], strict=True)
    keys = [[s.key for s in Subject(*subject).sealed(salt)] for subject in subjects]
    return (
        blocks.assign(subject=pd.Series(keys, blocks.index, object), salt=salt)
        .explode("subject")
        .astype({"subject": str})
    )


def of_list(listed: Iterable[tuple[int, Subject]], consents: pd.DataFrame) -> pd.DataFrame:
    """As `of_people`, for a list of opt-outs, whose rows have these subjects."""
    rows = [(row, str(kind), key, salt) for row, (kind, key, salt) in listed]
    subjects = pd.DataFrame(rows, columns=["row", "subject_kind", "subject", "salt"])
    said = consents.rename(columns={"person": "row"}).merge(subjects, on="row")
    return said.assign(person="")[[*_EVENT, "row"]]


def add(db: Session, origin: Import, events: pd.DataFrame, *, rivalled: bool = False) -> set[int]:
    """Log what the log does not say already. Returns the `row`s that had such news.

    A `rivalled` file comes together with another of its kind from the same system.
    """
    if events.empty:
        return set()
    blocking = events["answer"].isin(BLOCKING)
    bulk.stage(db, "said", events.drop(events.index[blocking][events[blocking].duplicated(_EVENT)]))
    if any_row(db, Consent):
        _note_repeats(db, origin)
        _drop_known(db, origin, rivalled)
    named = ", ".join(name for name in _EVENT if name != "day")
    with bulk.indexed_afterwards(db, "consent", scalar(db, "SELECT count(*) FROM said")):
        run(
            db,
            f"""INSERT INTO consent ({named}, day, recorded_day, import_id)
                SELECT {named}, nullif(day, 0), :today, :origin FROM said ORDER BY position""",
            today=day_number(clock.today()),
            origin=origin.id,
        )
    return {row for (row,) in run(db, "SELECT row FROM said")}


def _note_repeats(db: Session, origin: Import) -> None:
    """An order with a yes may yet be imported, and must be known to be older than this list."""
    run(
        db,
        """UPDATE consent SET repeated_day = :today WHERE id IN (
               SELECT c.id FROM said CROSS JOIN consent c USING (person)
               WHERE said.answer IN ('none', 'never') AND NOT said.day AND NOT said.order_day
                 AND +c.subject = said.subject AND c.channel = said.channel
                 AND c.answer = said.answer AND c.day IS NULL AND NOT c.order_day
                 AND max(c.recorded_day, c.repeated_day) < :today
                 AND c.import_id IN (SELECT id FROM imports WHERE source = :source))""",
        today=day_number(clock.today()),
        source=origin.source,
    )


def _drop_known(db: Session, origin: Import, rivalled: bool) -> None:
    """An undated answer is news again after its opposite, as an undated block is after any lift.

    So is a no beside a new yes, or in a `rivalled` file, since it must not seem the earlier.
    """
    lifts = (
        Consent.answer == Answer.IN,
        or_(col(Consent.day) != 0, col(Consent.import_id).is_(None)),
    )
    lift = 0 if imports.earlier_readings(db, origin) else highest(db, Consent.id, *lifts)
    ours = "SELECT id FROM imports WHERE source = :source"
    alike = """c.subject_kind = said.subject_kind AND c.channel = said.channel
               AND c.answer = said.answer AND coalesce(c.day, 0) = said.day"""
    known = f"""CASE WHEN person = '' THEN EXISTS (
            SELECT 1 FROM consent c WHERE c.subject = said.subject AND {alike}
               AND c.import_id IN ({ours}) AND (c.day OR coalesce(c.copy_of, c.id) > :lift)
        ) ELSE EXISTS (
            SELECT 1 FROM consent c WHERE c.person = said.person AND +c.subject = said.subject
               AND {alike} AND c.order_day = said.order_day
               AND c.import_id IN ({ours} AND NOT undone)
               AND (c.day OR c.order_day OR NOT EXISTS (
                   SELECT 1 FROM consent later
                   WHERE (later.person = c.person OR later.subject = c.subject)
                     AND later.channel = c.channel AND later.answer != c.answer AND later.id > c.id
                     AND (later.import_id != c.import_id AND later.import_id IN ({ours})
                          OR later.import_id IS NULL AND later.answer = 'in' AND :lift)))
        ) END"""
    undated_no = "(answer IN ('none', 'never') AND NOT day AND NOT order_day)"
    there = f"channel || iif(subject_kind = 'own_phone', {NUMBER.format('said')}, subject)"
    alone = f"{undated_no} AND {there} NOT IN (SELECT {there} FROM said WHERE answer IN {YESES})"
    for among in [f"NOT {undated_no}"] if rivalled else [f"NOT {undated_no}", alone]:
        run(db, f"DELETE FROM said WHERE {among} AND {known}", source=origin.source, lift=lift)


def opt_out(db: Session, customer: Customer, channel: str) -> None:
    """The user's own word, as is `opt_in`."""
    for person in _people(db, customer):
        _record(db, Subject(About.PERSON, person), channel, Answer.OUT)
    # Merged records pass a block on only under their own names.
    if customer.household and channel in (Channel.MAIL, EVERY_CHANNEL):
        at_home = _at_home(customer)
        if at_home.kind == About.RESIDENT and customer.household not in placeholders.every(db):
            _record(db, at_home, channel, Answer.OUT)
    pin(db, [customer.id])


def opt_in(db: Session, customer: Customer, channel: Channel) -> None:
    pin(db, [customer.id])  # Their other destinations stay blocked.
    either = col(Identity.id).in_([Merge.identity_id, Merge.other_id])
    merged = _people(db, customer, exists().where(col(Merge.same), either))
    merged_with = json.dumps(merged) if merged else ""
    for person in _people(db, customer):
        subject = Subject(About.PERSON, person)
        if channel is Channel.EMAIL:
            subject = Subject(About.EMAIL, customer.email)
        elif channel in BY_PHONE and customer.phone_key:
            subject = Subject(About.OWN_PHONE, f"{person}:{customer.phone_key}")
        elif channel is Channel.MAIL and customer.household:
            subject = _at_home(customer)
        _record(db, subject, channel.value, Answer.IN, person=person, merged_with=merged_with)


def _at_home(customer: Customer) -> Subject:
    home = Home.of(customer.household, customer.city)
    return Subject.at(home, customer.first_name, customer.last_name or customer.company)


def _people(db: Session, customer: Customer, *where: Condition) -> list[str]:
    theirs = select(Identity.source, Identity.ref).where(Identity.customer_id == customer.id)
    return [f"{source}:{ref}" for source, ref in db.exec(theirs.where(*where))]


def _record(db: Session, subject: Subject, channel: str, answer: Answer, **more: str) -> None:
    # Undated, so that a lift cannot outrank an opt-out that is imported after it.
    said = {"subject_kind": subject.kind, "subject": subject.key, "channel": channel, **more}
    when = {"day": None, "recorded_day": day_number(clock.today()), "import_id": None}
    db.add(Consent.model_validate(said | when | {"answer": answer}))
    shop.outdate_drafts(db)


def pin(db: Session, customers: Collection[int] | None) -> None:
    """Write their blocks down under each of their ids and destinations.

    Reading works that out anew each time, so this is for when a link is about to be lost.
    """
    wanted = None if customers is None else set(customers)
    implied = Blocks(db, wanted).implied
    copy(
        db,
        (b for who, theirs in implied if wanted is None or who.customer in wanted for b in theirs),
    )


def note_withdrawals(db: Session, first_import: int) -> list[Withdrawal]:
    """Write down those that the latest imports bring, since the links that show them can go.

    Returns those that the user should hear of.
    """
    new = f"max(n.import_id, coalesce(y.import_id, 0)) >= {first_import}"
    found = list(withdrawals(db, new))
    copy(db, distinct(block for withdrawal in found for block in withdrawal.blocks))
    return [withdrawal for withdrawal in found if not withdrawal.agreed_again]


def copy(db: Session, blocks: Iterable[Block]) -> None:
    """Log these, unless they are there already."""
    driver(db).executemany(
        """INSERT INTO consent (subject_kind, subject, salt, channel, answer, copy_of, day,
                                recorded_day, import_id)
           SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 WHERE NOT EXISTS (
               SELECT 1 FROM consent
               WHERE subject = ?2 AND subject_kind = ?1 AND channel IN (?4, 'all') AND answer = ?5
                 AND (coalesce(copy_of, id) = ?6
                      OR import_id = ?9 AND day IS ?7 AND answer != 'withdrawn'))""",
        [(*block.subject, *block[1:]) for block in sorted(set(blocks), key=lambda b: b[:4])],
    )

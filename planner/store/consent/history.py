"""One customer's answers, as the user reads them."""

from dataclasses import dataclass
from datetime import date

from sqlmodel import Session, select

from planner.common.units import day_date
from planner.domain.channel import EVERY_CHANNEL, Answer
from planner.store.consent.answers import STILL_COUNTS
from planner.store.consent.blocks import Blocks
from planner.store.consent.subjects import About
from planner.store.db.sql import run, text_table
from planner.store.tables.shop import Import


@dataclass(frozen=True)
class ConsentEvent:
    channel: str
    answer: Answer
    day: date
    """When they said so, else when it was recorded."""
    source: str
    """The file; "" for the user's own act."""


def of_customer(db: Session, customer: int, blocks: Blocks) -> tuple[ConsentEvent, ...]:
    """Oldest first."""
    held = [s for holder in blocks.holders if holder.customer == customer for s in holder.subjects]
    text_table(db, "theirs", (s.key for s in held if s.kind in (About.PERSON, About.EMAIL)))
    answered = run(
        db,
        f"""SELECT id, channel, iif(answer = 'former', 'in', answer), coalesce(day, recorded_day),
                   import_id
            FROM consent c WHERE (subject IN theirs OR person IN theirs) AND {STILL_COUNTS}
             AND answer IN ('in', 'former', 'none', 'never')""",
    ).fetchall()
    blocked = {
        (b.turn, b.channel, b.answer, b.day or b.recorded_day, b.import_id)
        for b in blocks.on_customers.get(customer, ())
    }
    turns = {turn for turn, *_ in blocked}
    whole = {tuple(rest) for _, channel, *rest in blocked if channel == EVERY_CHANNEL}
    said = [row for row in answered if row[0] not in turns]
    said += [row for row in blocked if row[1] == EVERY_CHANNEL or row[2:] not in whole]
    files = dict(db.exec(select(Import.id, Import.file_name)).all())
    events = (
        ConsentEvent(channel, Answer(answer), day_date(day), files.get(import_id, ""))
        for _, channel, answer, day, import_id in sorted(said, key=lambda row: row[:2])
    )
    return tuple(dict.fromkeys(events))

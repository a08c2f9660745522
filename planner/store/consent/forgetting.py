"""Taking people who are erased out of the consent log. Their blocks stay, as digests."""

from collections.abc import Collection, Iterable

from sqlmodel import Session

from planner.domain.channel import Answer
from planner.store.consent import answers, holders, log
from planner.store.consent.answers import Block
from planner.store.consent.subjects import AT_HOME, About, Index, Subject, add_digest
from planner.store.db.sql import id_table, run, text_table


def forget(db: Session, customers: Collection[int], also: Iterable[Subject], salt: str) -> None:
    """`also` is what else they are known by. What is somebody else's too stays for them."""
    log.pin(db, customers)
    near = holders.around(db, customers, theirs := set(also))
    theirs.update(*(h.subjects | h.composed for h in near if h.customer in customers))
    others = {s for holder in near if holder.customer not in customers for s in holder.subjects}

    logged = run(
        db,
        f"""SELECT id, subject_kind, subject, salt, channel, answer, coalesce(copy_of, id), day,
                   recorded_day, import_id
            FROM consent c WHERE salt = '' AND {answers.narrowed(db, theirs)}""",
    )
    events = {id_: Block(Subject(*row[:3]), *row[3:]) for id_, *row in logged}
    withdrawn = [b for b in answers.blocks(db, theirs) if b.answer == Answer.WITHDRAWN]
    events |= {-number: block for number, block in enumerate(withdrawn, 1)}
    index = Index((event.subject, id_) for id_, event in events.items())
    found = {id_ for subject in theirs for id_ in index.find(subject)}
    shared = [(id_, s) for s in others for id_ in index.find(s) if id_ in found]

    theirs_too = [
        (id_, s) for id_, held in shared for s in _as_theirs(events[id_].subject, held, salt)
    ]
    staying = {id_ for id_, subject in theirs_too if subject == events[id_].subject}
    sealed = [(id_, s) for id_ in found - staying for s in events[id_].subject.sealed(salt)]
    kept = (events[id_]._replace(subject=subject) for id_, subject in (*theirs_too, *sealed))
    # Before deleting, or a later answer could be given the id that a copy refers to.
    log.copy(db, (block for block in kept if block.answer in answers.BLOCKING))
    id_table(db, "forgotten", found - staying)
    _unname(db, [s.key for s in theirs if s.kind == About.PERSON], staying)
    _forget_answers(db, salt)


def _as_theirs(blocked: Subject, held: Subject, salt: str) -> set[Subject]:
    if blocked.kind not in AT_HOME or blocked == held:
        return {blocked}
    # Sealed, a name matches only itself, and so reaches nobody whom the erased one did not.
    return (
        {Subject.at(held.home)}
        if blocked.kind == About.ADDRESS
        else held.sealed(salt, initials=False)
    )


def _forget_answers(db: Session, salt: str) -> None:
    """Another record's yes is sealed, not deleted: a later no must still be a withdrawal.

    An id that is the e-mail address itself goes.
    """
    add_digest(db)
    run(
        db,
        f"""UPDATE consent SET subject = digest(subject, :salt), salt = :salt,
                               person = iif(instr(lower(person), subject), '', person)
            WHERE id IN forgotten AND answer IN {answers.YESES}""",
        salt=salt,
    )
    run(db, "DELETE FROM consent WHERE id IN forgotten AND salt = ''")


def _unname(db: Session, people: Iterable[str], staying: Iterable[int]) -> None:
    text_table(db, "unnamed", people)
    id_table(db, "staying", staying)
    run(db, "DELETE FROM consent WHERE person IN unnamed AND id NOT IN staying")
    run(db, "UPDATE consent SET person = '', merged_with = '' WHERE person IN unnamed")
    # It no longer lifts anything, as after an unmerge.
    run(
        db,
        """UPDATE consent SET merged_with = '[""]' WHERE merged_with != ''
             AND EXISTS (SELECT 1 FROM json_each(merged_with) WHERE value IN unnamed)""",
    )

"""Which identities are one person."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby, permutations
from operator import itemgetter

from sqlmodel import Session

from planner.common.emails import usable_email
from planner.domain.matching.keys import very_same_name
from planner.store.customers import placeholders
from planner.store.db.sql import (
    driver,
    highest,
    id_table,
    run,
    text_table,
)
from planner.store.tables.people import EMAIL_SOURCE, IS_DERIVED, Identity

_MOST_FOLLOWED = 0.6
"""Past this share of all identities, doing everybody is quicker than finding their neighbours."""
_REAL = placeholders.real("email")
_NEIGHBOURS = (
    """SELECT id FROM identity WHERE customer_id IN (
           SELECT customer_id FROM identity WHERE id IN touched)""",
    """SELECT id FROM identity WHERE ref IN (SELECT ref FROM identity WHERE id IN touched)""",
    f"""SELECT identity_id FROM profile WHERE email IN (
           SELECT email FROM profile WHERE identity_id IN touched AND {_REAL})""",
    "SELECT other_id FROM merge WHERE same AND identity_id IN touched",
    "SELECT identity_id FROM merge WHERE same AND other_id IN touched",
)
_LOOSE_NEIGHBOURS = tuple(
    f"""SELECT identity_id FROM profile WHERE {detail} IN (
            SELECT {detail} FROM profile WHERE identity_id IN touched AND {detail} IN loose)"""
    for detail in ("phone_key", "household")
)


def relink(db: Session, identities: Collection[int]) -> bool:
    """Set `customer_id` anew for these identities and all that they bear on.

    Those are left in the temporary table `touched`. The result depends only on what is stored,
    never on the order in which it arrived. Returns whether any link changed.
    """
    loose = _note_loose_details(db)
    _touch(db, identities, loose)

    people = _People()
    shared = run(
        db,
        f"""SELECT DISTINCT p.email, i.source, i.ref, i.id
           FROM profile p JOIN identity i ON i.id = p.identity_id
           WHERE p.email IN (
               SELECT email FROM profile WHERE identity_id IN touched AND {_REAL}
               GROUP BY email HAVING count(DISTINCT identity_id) > 1)
           ORDER BY p.email, i.source, i.ref""",
    )
    for email, rows in groupby(shared, itemgetter(0)):
        if usable_email(email):
            people.share_an_email([(id_, source) for _, source, _, id_ in rows])
    if loose:
        _join_those_without_ids(db, people)
    merged = "SELECT identity_id, other_id FROM merge WHERE same AND other_id IN touched"
    for one, other in run(db, merged):
        people.join(one, other)

    linked = "id IN touched AND customer_id != id"
    before = set(run(db, f"SELECT customer_id, id FROM identity WHERE {linked}"))
    run(db, f"UPDATE identity SET customer_id = id WHERE {linked}")
    driver(db).executemany("UPDATE identity SET customer_id = ? WHERE id = ?", people.links())
    return before != set(people.links())


def _note_loose_details(db: Session) -> bool:
    """The homes and numbers of those who came with no id, in the temporary table `loose`."""
    query = f"""SELECT phone_key, household FROM identity i
                JOIN profile p ON p.identity_id = i.id WHERE {IS_DERIVED}"""
    details = {detail for row in run(db, query) for detail in row} - {""} - placeholders.every(db)
    text_table(db, "loose", details)
    return bool(details)


def _join_those_without_ids(db: Session, people: "_People") -> None:
    """They are whoever has their name and their number or home, if only one customer does."""
    rows = run(
        db,
        f"""SELECT i.id, {IS_DERIVED}, phone_key, household, first_name,
                   coalesce(nullif(last_name, ''), company)
            FROM touched CROSS JOIN identity i USING (id) JOIN profile p ON p.identity_id = i.id
            WHERE phone_key IN loose OR household IN loose""",
    ).fetchall()
    sharing: dict[str, set[tuple[int, bool, str, str]]] = defaultdict(set)
    for id_, derived, phone, home, first, last in rows:
        for detail in filter(None, (phone, home * bool(first or last))):
            sharing[detail].add((id_, derived, first, last))
    shared, known = placeholders.every(db), []
    for detail, group in sharing.items():
        for one, other in permutations(group if detail not in shared else (), 2):
            nameless = not any(one[2:])
            if one[1] and one[0] != other[0] and (nameless or very_same_name(*one[2:], *other[2:])):
                if other[1] and not nameless:
                    people.join(one[0], other[0])
                else:
                    known.append((one[0], other[0]))
    choices = defaultdict(set)
    for one_id, other_id in known:
        choices[people.root(one_id)].add(people.root(other_id))
    for root, found in sorted(choices.items()):
        if len(found - {root}) == 1:
            people.join(root, *found - {root})


def _touch(db: Session, identities: Collection[int], loose: bool) -> None:
    if len(identities) > highest(db, Identity.id) * _MOST_FOLLOWED:
        id_table(db, "touched", ())
        run(db, "INSERT INTO touched SELECT id FROM identity WHERE NOT erased")
        return
    id_table(db, "touched", identities)
    queries = (*_NEIGHBOURS, *_LOOSE_NEIGHBOURS * loose)
    while sum(run(db, f"INSERT OR IGNORE INTO touched {query}").rowcount for query in queries):
        pass
    run(db, "DELETE FROM touched WHERE (SELECT erased FROM identity WHERE id = touched.id)")


class _People:
    """Union-find over identities. Each person's root is their lowest id."""

    def __init__(self) -> None:
        self._parent: dict[int, int] = {}
        self._sources: dict[int, set[str]] = {}

    def share_an_email(self, identities: list[tuple[int, str]]) -> None:
        """Join each to the first, unless that would give one person two ids in one source."""
        for id_, source in identities:
            self._sources.setdefault(id_, {source} - {EMAIL_SOURCE})
        first = identities[0][0]
        for id_, _ in identities[1:]:
            ours, theirs = self._sources[self.root(first)], self._sources[self.root(id_)]
            if not ours & theirs:
                self._sources[self.join(first, id_)] = ours | theirs

    def join(self, one: int, other: int) -> int:
        root, child = sorted((self.root(one), self.root(other)))
        if root != child:
            self._parent[child] = root
        return root

    def links(self) -> list[tuple[int, int]]:
        return [(self.root(id_), id_) for id_ in self._parent]

    def root(self, id_: int) -> int:
        while id_ in self._parent:
            id_ = self._parent[id_]
        return id_

"""Finding the customers who buy like a customer, an audience or a segment, and tagging them."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from planner.common import entry
from planner.common.arrays import Ints
from planner.common.entry import require
from planner.common.figures import counted
from planner.common.progress import Progress, part, silent
from planner.exporting.files import Exported, Target
from planner.insights.recommend.lookalikes import most_alike, with_history
from planner.insights.recommend.request import (
    LookalikeRequest,
)
from planner.insights.recommend.results import Lookalike, Lookalikes
from planner.reports.exhibits import Exhibit
from planner.reports.insights import recommend
from planner.store.audiences import audiences
from planner.store.audiences.facts import Facts
from planner.store.customers import customers, editing
from planner.store.db.workspace import Workspace
from planner.store.workspace import shop
from planner.workflows.audiences.filtering.criteria import Slip
from planner.workflows.audiences.filtering.narrowing import by_audience, prepare
from planner.workflows.customers import marked
from planner.workflows.insights.recommend import read_purchases
from planner.workflows.insights.traits import trait

_SEGMENTS = ("tier", "segment", "group")
_CARDS_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class _Examples:
    subject: str
    keys: Ints
    warnings: tuple[str, ...] = ()


def find(workspace: Workspace, asked: LookalikeRequest, progress: Progress = silent) -> Lookalikes:
    purchases = read_purchases(workspace, progress=progress)
    history, as_of, progress = purchases.history, purchases.as_of, part(progress, 0.3, 1)
    if asked.customer:
        examples = _customer(workspace, asked.customer)
    elif asked.audience:
        examples = _audience(workspace, asked.audience, as_of, progress)
    else:
        examples = _segment(workspace, asked.segment, as_of, progress)
    known = with_history(history, examples.keys)
    require(len(known) > 0, f"There is nothing to go by: no products bought by {examples.subject}.")

    found = most_alike(history, known, asked.top)
    keys, names = found["customer"].tolist(), list[str]()
    with workspace.reading() as db:
        shop.require_unchanged(db, purchases.revision)
        for start in range(0, len(keys), _CARDS_AT_ONCE):
            names += [c.name for c in customers.cards(db, keys[start : start + _CARDS_AT_ONCE])]
    reasons = map(recommend.likeness_reason, history.titles[found["product"]])
    people = map(Lookalike, keys, purchases.labels.loc[keys], names, found["likeness"], reasons)
    return Lookalikes(
        examples.subject, len(known), purchases.revision, (*people,), examples.warnings
    )


def exhibits(found: Lookalikes) -> list[Exhibit]:
    return recommend.lookalikes(found)


def export(workspace: Workspace, found: Lookalikes, target: Target) -> Exported:
    rows = [
        (one.label, rank, round(one.likeness, 4), one.reason)
        for rank, one in enumerate(found.people, 1)
    ]
    table = pd.DataFrame(rows, columns=["customer_id", "rank", "likeness", "reason"])
    return marked.write(workspace, table, [one.key for one in found.people], target)


def tag(workspace: Workspace, found: Lookalikes, text: str) -> str:
    """Returns what was done, in words. Whoever has the tag already keeps it."""
    name = entry.tag(text)
    with workspace.writing() as db:
        shop.require_unchanged(db, found.revision)
        others = editing.add_tag(db, [one.key for one in found.people], name)
    said = f"Tagged {counted(len(found.people), 'customer')} “{name}”."
    if others:
        said += f" It was already on {counted(others, 'other')}, and stays there."
    return f"{said} Give an audience that tag as a filter to plan a campaign for them."


def _customer(workspace: Workspace, who: str) -> _Examples:
    with workspace.reading() as db:
        customer = customers.get(db, who)
        return _Examples(f"customer {customer.label}", np.array([customer.id]))


def _audience(workspace: Workspace, name: str, as_of: date, progress: Progress) -> _Examples:
    """Without the contact rules and holdouts, or its resting members would be its look-alikes."""
    prepare(workspace, name, as_of, progress)
    with workspace.reading() as db:
        saved, facts = audiences.find(db, name)[0], Facts.of_everybody(db, as_of)
        out, warnings = facts.among(()), []
        for _, finding in by_audience(facts, name):
            if isinstance(finding, Slip):
                warnings.append(finding.warning)
            else:
                out = out | finding.out
    require(not out.all(), " ".join([f"Nobody is in the audience “{saved.name}”.", *warnings]))
    keys = facts.customers[~out].to_numpy()
    return _Examples(f"the audience “{saved.name}”", keys, tuple(warnings))


def _segment(workspace: Workspace, text: str, as_of: date, progress: Progress) -> _Examples:
    """`text` is a value such as "gold", or "tier=gold" where two kinds share a value."""
    kind, _, value = (piece.strip() for piece in text.casefold().partition("="))
    kinds, value = ((kind,), value) if kind in _SEGMENTS and value else (_SEGMENTS, text)
    traits = {name: trait(workspace, name, as_of, progress) for name in kinds}
    wanted = value.strip().casefold()
    matches = {name: of[of.str.casefold() == wanted] for name, of in traits.items()}
    held = [name for name, members in matches.items() if len(members)]
    choices = ", ".join(one for of in traits.values() for one in sorted(of.unique())[:20])
    require(bool(held), f"Nobody is in the segment “{text}”. Choose from: {choices or 'none'}.")
    either = " or ".join(f"{name}={value}" for name in held)
    require(len(held) == 1, f"“{text}” names more than one segment. Type {either}.")
    members = matches[held[0]]
    return _Examples(f"the {held[0]} “{members.iloc[0]}”", members.index.to_numpy())

"""How many customers an audience holds, and where the others went."""

from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from operator import sub

from planner.common import figures
from planner.common.figures import count, counted
from planner.domain.audience import ContactRules, SavedAudience
from planner.reports.exhibits import Bar, Bars, Exhibit, Remarks, Verdict
from planner.store.audiences import audiences, proofs
from planner.store.audiences.facts import Facts
from planner.store.db.workspace import Workspace
from planner.store.workspace import shop
from planner.workflows.audiences.audiences import EVERYBODY
from planner.workflows.audiences.filtering.kinds import described
from planner.workflows.audiences.filtering.narrowing import Narrowed, narrow, prepare


@dataclass(frozen=True)
class Funnel:
    audience: SavedAudience
    as_of: date
    customers: int
    narrowed: Narrowed
    rules: ContactRules
    proofs: int


def funnel(workspace: Workspace, name: str = "", as_of: date | None = None) -> Funnel:
    """With no name, of all customers, whom only the shop's rules narrow."""
    with workspace.reading() as db:
        as_of = shop.as_of(db, as_of)
    prepare(workspace, name, as_of)
    with workspace.reading() as db:
        saved = audiences.find(db, name)[0] if name else SavedAudience("")
        facts = Facts.of_everybody(db, as_of)
        return Funnel(
            audience=saved,
            as_of=facts.as_of,
            customers=len(facts.customers),
            narrowed=narrow(facts, name),
            rules=audiences.rules(db),
            proofs=len(proofs.every(db)),
        )


def exhibits(result: Funnel) -> list[Exhibit]:
    narrowed, audience = result.narrowed, result.audience
    headline = (
        f"{count(len(narrowed.kept))} of {counted(result.customers, 'customer')} as of "
        f"{figures.day(result.as_of)}, before checking consent."
    )
    shown: list[Exhibit] = [Verdict(headline, narrowed.warnings)]
    if narrowed.removed:
        left = accumulate((number for _, number in narrowed.removed), sub, initial=result.customers)
        # A filter can remove people for several reasons, and gets one bar: what is left after all.
        steps = dict(zip((EVERYBODY, *narrowed.topics), left, strict=True)).items()
        shown += [
            Bars("Left after each step", tuple(Bar(topic, n, count(n)) for topic, n in steps)),
            Remarks("Removed", tuple(f"{count(n)} {words}" for words, n in narrowed.removed)),
        ]
    own = described(audience.filters)
    if audience.exclusions:
        own += (f"Exclusion file: {counted(audience.exclusions, 'entry', 'entries')}",)
    if own:
        shown.append(Remarks("This audience", own))
    shared = (f"Contact rules: {result.rules}", f"Proof addresses: {result.proofs or 'none'}")
    return [*shown, Remarks("Every campaign", shared)]

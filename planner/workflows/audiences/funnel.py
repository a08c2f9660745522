"""How many customers an audience holds, and where the others went."""

from dataclasses import dataclass
from datetime import date

from planner.common.units import day_number
from planner.domain.audience import ContactRules, SavedAudience
from planner.domain.terms import DEFAULT_DAYS, Terms
from planner.reports import audiences as wording
from planner.reports.exhibits import Exhibit
from planner.store.audiences import audiences, proofs
from planner.store.audiences.facts import Facts
from planner.store.db.workspace import Workspace
from planner.store.workspace import shop
from planner.workflows.audiences.audiences import EVERYBODY
from planner.workflows.audiences.filtering.kinds import described
from planner.workflows.audiences.filtering.narrowing import Narrowed, narrow, prepare
from planner.workflows.campaigns import delivery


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
        soonest = day_number(delivery.planned(db, (), Terms(1, as_of=as_of)))
        as_of = shop.as_of(db, as_of)
    prepare(workspace, name, as_of)
    with workspace.reading() as db:
        saved = audiences.find(db, name)[0] if name else SavedAudience("")
        facts = Facts.of_everybody(db, as_of)
        return Funnel(
            audience=saved,
            as_of=facts.as_of,
            customers=len(facts.customers),
            narrowed=narrow(facts, name, range(soonest, soonest + DEFAULT_DAYS)),
            rules=audiences.rules(db),
            proofs=len(proofs.every(db)),
        )


def exhibits(result: Funnel) -> list[Exhibit]:
    narrowed, audience = result.narrowed, result.audience
    steps = list(zip(narrowed.topics, narrowed.removed, strict=True))
    return [
        *wording.funnel((EVERYBODY, result.customers), steps, result.as_of, narrowed.warnings),
        *wording.rules(
            described(audience.filters), audience.exclusions, result.rules, result.proofs
        ),
    ]

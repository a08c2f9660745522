"""Margins from product costs, for a plan."""

from collections.abc import Sequence
from dataclasses import replace

from planner.common.units import day_number
from planner.domain.goods import Goods
from planner.planning.candidates import Audience
from planner.planning.effect.basis import column
from planner.reports.product_costs import unused_costs
from planner.store.db.workspace import Workspace
from planner.store.sales import costs


def with_margins(workspace: Workspace, audience: Audience, offered: Sequence[Goods]) -> Audience:
    """Each customer's, and for everybody that of the goods on offer. No column without a cost."""
    with workspace.reading() as db:
        if not (known := costs.cost_list(db)):
            return audience
        as_of = day_number(audience.outlook.as_of)
        sales = costs.costed_sales(db, known, as_of, (goods.kind for goods in offered))
    own = sales.by_customer()
    people = audience.people.join(own) if len(own) else audience.people.copy()
    for goods in offered:
        if found := sales.overall(goods):
            people[column("margin", goods)] = max(found[0], 0.0)
            people[column("costed", goods)] = found[1]
    return replace(audience, people=people, warnings=(*audience.warnings, *unused_costs(sales)))

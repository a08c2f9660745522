"""The shop of `shops` with a launched campaign, "June", and the orders that follow it."""

from datetime import timedelta

from planner.domain.terms import Terms
from planner.workflows.campaigns import plan
from tests.shops import LAST_DAY, load, query

DELIVERY = LAST_DAY + timedelta(1)


def launch(workspace, name="June", offer="card", holdout=0.25):
    """The ids of the contacted and of the held out."""
    terms = Terms(0.5, holdout=holdout, everyone=True, into_holdouts=True)
    plan.draft(workspace, name, [offer], terms)
    plan.launch(workspace, name, DELIVERY)
    drawn = query(
        workspace,
        f"""SELECT ref, held_out FROM contact JOIN identity i ON i.id = identity_id
            JOIN campaign c ON c.id = campaign_id WHERE name = '{name}' ORDER BY rank""",
    )
    return [ref for ref, held in drawn if not held], [ref for ref, held in drawn if held]


def buy(workspace, buyers, day=3, until=29):
    """An order of 100 each, in a file that reaches from delivery to `until` days after it."""
    lines = [f"{buyer},{DELIVERY + timedelta(day)},100" for buyer in buyers]
    ends = [f"stranger,{DELIVERY + timedelta(days)},5" for days in (0, until)]
    load(workspace, "customer_id,date,amount", *lines, *ends)

"""What launched campaigns earned."""

from datetime import date

from planner.common.entry import require
from planner.common.progress import Progress, silent
from planner.common.units import MINOR, day_date, day_number
from planner.measuring.campaign.earned import FEWEST_DAYS_AFTER
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.results import Expected, Period, Result, Window
from planner.measuring.campaign.tiers import tiers
from planner.measuring.estimate import Estimate
from planner.store.campaigns import campaigns, outcomes, windows
from planner.store.db import named
from planner.store.db.workspace import Transaction, Workspace
from planner.store.tables.campaigns import CampaignRow
from planner.store.workspace import shop
from planner.workflows.campaigns.delivery import require_possible
from planner.workflows.campaigns.observed import Records
from planner.workflows.workspace.overview import Overview


def measure(workspace: Workspace, name: str, progress: Progress = silent) -> Result:
    progress("Measuring", 0)
    with workspace.reading() as db:
        row = named.get(db, CampaignRow, name)
        return _result(db, Records(db, [row]), row)


def measure_period(
    workspace: Workspace,
    first: date | None = None,
    last: date | None = None,
    progress: Progress = silent,
) -> Period:
    """Every campaign that was delivered on these days."""
    start, end = day_number(first or date.min), day_number(last or date.max)
    require(start <= end, "The period ends before it starts. Swap the two dates.")
    with workspace.reading() as db:
        rows = [row for row in windows.launched(db) if start <= windows.days(db, row)[0] <= end]
        results: list[Result] = []
        records = Records(db, rows)
        for row in rows:
            progress("Measuring", len(results) / len(rows))
            results.append(_result(db, records, row))
    return Period(first, last, tuple(results))


def move_delivery(workspace: Workspace, name: str, delivery: date) -> None:
    """The mailing slipped. Both groups are then counted from the new day."""
    with workspace.writing() as db:
        row = named.get(db, CampaignRow, name)
        campaign = campaigns.campaign_of(db, row)
        require(campaign.launched, f"“{row.name}” is a draft. Give its date when you launch it.")
        assert campaign.delivery is not None
        require_possible(delivery, min(campaign.forecast.outlook.as_of, campaign.delivery))
        row.delivery_day = day_number(delivery)
        shop.outdate_drafts(db)  # Their rest periods and holdouts go by this date.


def enter_bill(workspace: Workspace, name: str, amount: float | None) -> None:
    """What the contacts and their set-up really cost. None goes back to the planned cost."""
    require(amount is None or amount >= 0, "A bill must be 0 or more.")
    with workspace.writing() as db:
        row = named.get(db, CampaignRow, name)
        require(row.delivery_day is not None, f"“{row.name}” is not launched, so it has no bill.")
        row.billed = None if amount is None else round(amount * MINOR)


def notices(about: Overview) -> tuple[str, ...]:
    """A result does not go stale as a plan does, so only the demo has one."""
    return about.notices() if about.made_up else ()


def _result(db: Transaction, records: Records, row: CampaignRow) -> Result:
    seen = records.of(row)
    people, forecast = seen.people, seen.campaign.forecast
    tiered_by, people["tier"] = tiers(
        people, outcomes.attributes_at_launch(db, row).reindex(people.index)
    )
    window, plan = seen.window, forecast.earnings
    credit = 1 / (1 + records.others_share(row, window[: seen.days_on_record]))
    tally = Tally(people, seen.orders, seen.sent, comparable=seen.comparable, credit=credit)
    effects = tally.effects()
    after = len(records.undisturbed(row, range(window.stop, window.stop + seen.days_after)))
    own_goods = not all(offer.payment for offer in forecast.sent)
    counted = after if after >= FEWEST_DAYS_AFTER and own_goods and effects.overall.profit else 0
    return Result(
        campaign=row.name,
        window=Window(day_date(window.start), len(window), seen.days_on_record),
        source=seen.source,
        margin=None if forecast.own_margins else forecast.terms.margin,
        expected=Expected(
            Estimate(plan.profit, plan.profit_low, plan.profit_high),
            plan.extra_orders,
            plan.extra_sales,
        ),
        effects=effects,
        earned=tally.earned(seen.later.assign(day=seen.later["day"] - window[-1]), counted),
        days_after=counted,
        cut_short=after < seen.days_after,
        credit=credit,
        billed=seen.campaign.billed is not None,
        tiered_by=tiered_by,
        overlaps=tuple(windows.overlaps(db, row)),
        responses_assumed=seen.responses_assumed,
    )

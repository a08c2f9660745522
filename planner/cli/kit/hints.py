"""The command to run next, so that no answer is a dead end."""

import re
import shlex
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from planner.common import figures
from planner.domain.channel import Channel
from planner.learning.uplift.results import UpliftCard
from planner.workflows.workspace import next_step, overview

if TYPE_CHECKING:
    from planner.workflows.campaigns.campaigns import Campaign
    from planner.workflows.models.models import Model
    from planner.workflows.workspace.opening import Workspace

_PLAN = "planner plan NAME --offer {} --margin 50%"


def after_import(workspace: "Workspace") -> None:
    now = next_step.next_step(overview.overview(workspace))
    if now.step is next_step.Step.ADD_OFFER:
        _suggest(
            "say what you might send",
            f"planner offer add NAME --channel mail --cost {figures.typed(0.85)}",
        )
    elif now.step is next_step.Step.MEASURE:
        _suggest("see whether it paid", f"planner measure {_quoted(now.campaign)}")


def after_offer(name: str) -> None:
    _suggest("see who is worth a contact, with your own margin", _PLAN.format(_quoted(name)))


def after_audience(name: str) -> None:
    _suggest("plan for them", f"{_PLAN.format('OFFER')} --audience {_quoted(name)}")


def after_plan(campaign: "Campaign") -> None:
    name = _quoted(campaign.name)
    if campaign.launched:
        return
    if campaign.forecast.sends:
        _suggest("fix the list", f"planner launch {name}")
    else:
        _suggest("try other terms", f"planner campaign edit {name} --offer OFFER")


def after_launch(campaign: "Campaign") -> None:
    export = f"planner export {_quoted(campaign.name)} --out"
    labels = [f"{export} labels.pdf"] * (Channel.MAIL in campaign.channels)
    _suggest("write the list to send", f"{export} list.csv", *labels)


def after_export(campaign: "Campaign") -> None:
    if end := campaign.last_day:
        when = f"after {figures.day(end)}, import the newer orders and see whether it paid"
        _suggest(when, f"planner measure {_quoted(campaign.name)}")


def after_result(name: str) -> None:
    _suggest(
        "keep the report, and plan again with what was learnt",
        f"planner report {_quoted(name)} --out result.pdf",
        f"planner campaign copy {_quoted(name)} NEW_NAME",
    )


def after_training(model: "Model") -> None:
    name = _quoted(model.name)
    predict = f"planner predict {name} FILE --out scored.csv"
    if model.text:
        _suggest("sort other messages", predict)
    elif not isinstance(model.card, UpliftCard) or model.card.randomised:
        plan = f"{_PLAN.format('OFFER')} --model {name}"
        _suggest("score a table, or import one as customers and plan for them", predict, plan)


def _suggest(purpose: str, *commands: str) -> None:
    console = Console(stderr=True, soft_wrap=True)
    console.print(Text(f"\nNext, {purpose}:", "dim"))
    for command in commands:
        console.print(Text(f"  {figures.printable(command)}", "cyan"))


def _quoted(name: str) -> str:
    """Double quotes work in every shell, but only single ones keep a dollar sign as it is."""
    if re.fullmatch(r"[\w.-]+", name):
        return name
    return shlex.quote(name) if re.search(r'[$`"\\!]', name) else f'"{name}"'

"""A made-up shop, in a workspace of its own."""

import tempfile
from datetime import date, timedelta
from pathlib import Path

from planner.common.channel import Channel
from planner.common.errors import WorkspaceError
from planner.common.progress import Progress, part, silent
from planner.exporting.files import Target
from planner.importing.parsed import ReadOptions
from planner.planning.offer import Offer
from planner.planning.terms import Terms
from planner.simulation.demo import demo_shop
from planner.store import shop
from planner.store.campaigns import Campaign
from planner.store.workspace import Workspace
from planner.workflows.import_files import import_files
from planner.workflows.offers import add_offer
from planner.workflows.opening import data_folder
from planner.workflows.plan import draft, launch
from planner.workflows.report import write_report

CAMPAIGN = "Come-back postcard"

_POSTCARD = Offer("Postcard, 10% off", Channel.MAIL, cost=0.85, setup=60, percent_off=0.1)
_NEWSLETTER = Offer("E-mail reminder", Channel.EMAIL, cost=0.01, lift=0.1)
_OFFERS = (
    _POSTCARD,
    _NEWSLETTER,
    Offer("Postcard reminder", Channel.MAIL, cost=0.85, setup=60),
    Offer("Catalogue, $10 off", Channel.MAIL, cost=2.4, setup=350, amount_off=10),
)


def open_demo(*, fresh: bool = False, progress: Progress = silent) -> Workspace:
    """The demo as the user left it, unless there is none or they want it `fresh`."""
    path = data_folder() / "demo.db"
    if fresh or not path.exists():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                _build(Path(folder), progress).path.replace(path)
        except OSError as error:
            raise WorkspaceError(f"Cannot make the demo at {path}: {error.strerror}.") from error
    return Workspace(path)


def demo_report(target: Target, progress: Progress = silent) -> Campaign:
    """The whole job, from files to a launched campaign's PDF, in a throw-away workspace."""
    target.check((".pdf",))
    with tempfile.TemporaryDirectory() as folder:
        workspace = _build(Path(folder), progress)
        campaign = launch(workspace, CAMPAIGN)
        write_report(workspace, CAMPAIGN, target)
        return campaign


def _build(folder: Path, progress: Progress) -> Workspace:
    progress("Making up a shop", 0)
    made_up = demo_shop(date.today() - timedelta(days=1))
    files = [folder / "customers.csv", folder / "orders.csv"]
    made_up.customers.to_csv(files[0], index=False)
    made_up.orders.to_csv(files[1], index=False)

    workspace = Workspace(folder / "demo.db")
    import_files(workspace, files, ReadOptions(), progress=part(progress, 0.1, 0.5))
    with workspace.writing() as db:
        profile = shop.profile(db)
        profile.name, profile.made_up = made_up.name, True
    for offer in _OFFERS:
        add_offer(workspace, offer)
    terms = Terms(margin=0.5)
    draft(workspace, "Newsletter", [_NEWSLETTER.name], terms, progress=part(progress, 0.5, 1))
    draft(workspace, CAMPAIGN, [_POSTCARD.name], terms)
    return workspace

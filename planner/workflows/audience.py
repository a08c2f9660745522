"""Who may be contacted on a channel, with their scores."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.common.channel import Channel, Standing
from planner.common.progress import Progress, part, silent
from planner.planning.lift import EFFECT_DAYS
from planner.planning.plan import Audience
from planner.planning.results import Obstacle
from planner.planning.terms import Terms
from planner.store import consent, scores
from planner.store.workspace import Workspace
from planner.workflows.score import score

_OBSTACLES = {
    Standing.OPTED_OUT: Obstacle.OPTED_OUT,
    Standing.NO_DETAILS: Obstacle.NO_DETAILS,
    Standing.NO_CONSENT: Obstacle.NO_CONSENT,
}


def load_audience(
    workspace: Workspace, channel: Channel, terms: Terms, progress: Progress = silent
) -> Audience:
    """Of the terms, only the window and the as-of date matter."""
    early_days = min(terms.days, EFFECT_DAYS)
    whole = score(workspace, terms.days, terms.as_of, progress=part(progress, 0, 0.6))
    early = score(workspace, early_days, terms.as_of, progress=part(progress, 0.6, 0.9))
    progress("Checking who may be contacted", 0.9)
    with workspace.reading() as db:
        people = scores.load(db, whole.run)
        people["p_early"] = (people if early == whole else scores.load(db, early.run))["p_buy"]
        reach = consent.reach(db, channel).loc[people.index]

    people["household"] = _numbered(reach["household"])
    people["destination"] = _numbered(reach["destination"])
    standing = reach["standing"]
    barred = {obstacle: int((standing == why).sum()) for why, obstacle in _OBSTACLES.items()}
    return Audience(people[standing == Standing.ALLOWED], barred, whole.outlook)


def _numbered(keys: "pd.Series[str]") -> NDArray[np.int64]:
    """A number for each key, and one of their own for everybody without."""
    numbers, distinct = pd.factorize(keys)
    return np.where(keys == "", len(distinct) + np.arange(len(keys)), numbers)

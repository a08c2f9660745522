"""Files that rank or describe customers. People do mail from them, so they show who said no."""

from collections.abc import Collection

import pandas as pd

from planner.common.arrays import Texts
from planner.exporting.files import Exported, Target
from planner.exporting.tables import write_table
from planner.store.consent import standing
from planner.store.db.workspace import Workspace

COLUMN = "opted_out"


def write(
    workspace: Workspace, table: pd.DataFrame, customers: Collection[int], target: Target
) -> Exported:
    """`customers` has each row's key."""
    marks = channels(workspace, customers)
    write_table(table.assign(**{COLUMN: pd.array(marks, str)}), target)
    return Exported(target.path, len(table), notices(marks))


def channels(workspace: Workspace, customers: Collection[int]) -> Texts:
    with workspace.reading() as db:
        return standing.opted_out(db).reindex(pd.Index(customers), fill_value="").to_numpy(object)


def notices(marks: Texts) -> tuple[str, ...]:
    holds = f" It holds people who have opted out: see {COLUMN}." * bool(marks.any())
    return (f"This is no list to send.{holds} For one, launch a campaign and export it.",)

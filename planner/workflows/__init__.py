"""One module per thing a user does; the only layer that joins the store and the maths.

Callers write `workflows.plan.draft(…)`. A module loads on first use, so that `--help` and the
app's first screen do not wait for pandas.
"""

from importlib import import_module
from importlib.util import find_spec
from threading import RLock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from planner.workflows import (  # noqa: F401
        audiences,
        backup,
        baskets,
        book,
        browse,
        campaigns,
        columns,
        compare,
        customer_file,
        demo,
        export,
        export_campaign,
        feedback,
        funnel,
        import_files,
        letterhead,
        listings,
        lookalikes,
        measure,
        models,
        next_step,
        offers,
        opening,
        overview,
        plan,
        predict,
        preview,
        privacy,
        product_offers,
        proofs,
        recommend,
        report,
        responders,
        score,
        search,
        segments,
        train,
        traits,
        trips,
        undo_import,
    )
else:
    # Two workers that import pandas at once can each see it half loaded.
    _loading = RLock()

    def __getattr__(name):
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(name)
        with _loading:
            return import_module(f"{__name__}.{name}")

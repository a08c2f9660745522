"""How the shop's baskets are sorted into trips."""

from planner.store.tables.base import Keyed


class TripChoice(Keyed, table=True):
    """At most one row. With none, kinds of trip are discovered."""

    __tablename__ = "trip_choice"

    model: str
    """A name, so that the choice outlives training the model again."""

"""Lists of those who responded to a campaign. They hold no id or address, only identities."""

from sqlmodel import Field

from planner.store.tables.base import Keyed, Row


class ResponderList(Row, table=True):
    __tablename__ = "responder_list"

    campaign_id: int = Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")
    complete: bool
    """It names every buyer in both groups, not only those who used the code."""
    day: int
    """When it was imported, which is as far as it can reach."""


class Response(Keyed, table=True):
    campaign_id: int = Field(foreign_key="campaign.id", index=True, ondelete="CASCADE")
    identity_id: int = Field(foreign_key="identity.id", index=True, ondelete="CASCADE")
    amount: int | None
    """What they paid, where the list says."""

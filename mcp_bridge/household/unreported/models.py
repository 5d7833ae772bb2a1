"""The stored choice of who is told when a repeat goes unreported."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mcp_bridge.household.models import household_key
from mcp_bridge.storage import Base


class Watch(Base):
    """A member's approval for others to be told when their own day of a repeat goes unreported."""

    __tablename__ = "watches"

    series_id: Mapped[str] = mapped_column(
        ForeignKey("series.id", ondelete="CASCADE"), primary_key=True
    )
    member_id: Mapped[str] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
    )
    household_id: Mapped[str] = household_key(index=True)
    title: Mapped[str]  # as it was approved, since a later renaming needs no approval
    reader_ids: Mapped[list[str]]
    minutes: Mapped[int]  # from the end of the task until they are told

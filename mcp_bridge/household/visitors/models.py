"""What a member's Echo has been told about who is speaking to it."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mcp_bridge.storage import Base


class Speakers(Base):
    __tablename__ = "speakers"

    member_id: Mapped[str] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
    )
    assistant_id: Mapped[str] = mapped_column(primary_key=True)
    visitor: Mapped[str | None]  # the name that they gave, which nothing vouches for
    visitor_until: Mapped[datetime | None]
    turned_away_at: Mapped[datetime | None]  # the last check-in that was taken for a visitor's
    # A digest of each voice profile that has said who it is, and True if it is the member's own.
    voices: Mapped[dict[str, Any]] = mapped_column(default=dict)

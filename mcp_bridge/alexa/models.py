from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mcp_bridge.storage import Base


class AlexaUser(Base):
    """Maps Amazon's IDs to a linked assistant, since a skill event may name only those IDs.

    Events can arrive in any order, so each fact keeps the time of the event that set it.
    """

    __tablename__ = "alexa_users"

    user_id: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[str] = mapped_column(primary_key=True)  # empty for the account itself
    assistant_id: Mapped[str | None] = mapped_column(
        ForeignKey("assistants.id", ondelete="SET NULL"), index=True
    )
    link_changed_at: Mapped[datetime | None]
    wants_light: Mapped[bool] = mapped_column(default=False)
    light_changed_at: Mapped[datetime | None]
    destination_id: Mapped[str | None] = mapped_column(
        ForeignKey("destinations.id", ondelete="SET NULL"), index=True
    )

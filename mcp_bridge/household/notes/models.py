"""The tables of notes, of who may read those about an adult, and of what each member has seen."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from mcp_bridge.household.models import Task, household_key
from mcp_bridge.storage import Base


def _member_key() -> Mapped[str]:
    return mapped_column(ForeignKey("members.id", ondelete="CASCADE"), primary_key=True)


class Note(Base):
    """An approved note. Until then, its words are only in a proposal."""

    __tablename__ = "notes"
    __table_args__ = (
        Index(None, "household_id", "position"),
        Index(None, "household_id", "pinned", "position"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    household_id: Mapped[str] = household_key()
    position: Mapped[int]  # the newest is highest; a correction counts as new
    author_id: Mapped[str] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"))
    text: Mapped[str]
    searchable: Mapped[str]  # the text with no case, accents or punctuation
    about: Mapped[str]  # members' IDs, space-separated
    task_id: Mapped[str | None] = mapped_column(
        ForeignKey("tasks.id", ondelete="SET NULL"), index=True
    )
    pinned: Mapped[bool] = mapped_column(default=False)
    at: Mapped[datetime]
    corrected_at: Mapped[datetime | None]

    task: Mapped[Task | None] = relationship(lazy="joined", viewonly=True)


class NoteConsent(Base):
    """An adult's approval for these members to keep and read notes about them."""

    __tablename__ = "note_consents"

    member_id: Mapped[str] = _member_key()
    household_id: Mapped[str] = household_key(index=True)
    reader_ids: Mapped[list[str]]
    on_hold: Mapped[bool]  # from a restore until they approve it again


class LastLook(Base):
    """How far a member has got with what is new."""

    __tablename__ = "last_looks"

    member_id: Mapped[str] = _member_key()
    household_id: Mapped[str] = household_key(index=True)
    position: Mapped[int]  # of the last note that they were shown
    at: Mapped[datetime]
    # The visits reported at that same moment and already shown. The demo's clock stands still.
    task_ids: Mapped[list[str]] = mapped_column(server_default="[]")

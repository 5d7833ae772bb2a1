"""The tables of a personal store. They are never in the coordinator's metadata.

Every row names its member, so the same queries suit a file each and one shared schema.
"""

from datetime import date, datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, MetaData
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from mcp_bridge.storage import Base


class PersonalBase(DeclarativeBase):
    metadata = MetaData(naming_convention=Base.metadata.naming_convention)
    type_annotation_map = Base.type_annotation_map


def _owner(*, primary_key: bool = False) -> Mapped[str]:
    return mapped_column(
        ForeignKey("profiles.member_id", ondelete="CASCADE"), primary_key=primary_key
    )


class Profile(PersonalBase):
    """A member's keys and settings. Every change to their store begins by locking this row."""

    __tablename__ = "profiles"

    member_id: Mapped[str] = mapped_column(primary_key=True)
    public_key: Mapped[str]
    sealed_signing_key: Mapped[str]
    # Weekday ("0" is Monday) to [from, until] pairs of local times, such as "09:00".
    usual_hours: Mapped[dict[str, Any] | None]
    conditions: Mapped[list[str]] = mapped_column(default=list)


class BusyTime(PersonalBase):
    __tablename__ = "busy_times"

    member_id: Mapped[str] = _owner(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    start: Mapped[datetime]
    end: Mapped[datetime]
    note: Mapped[str]


class Source(PersonalBase):
    """An uploaded calendar, or a feed if it has an address."""

    __tablename__ = "sources"

    member_id: Mapped[str] = _owner(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    sealed_address: Mapped[str | None]
    read_at: Mapped[datetime]
    fingerprint: Mapped[str]
    header: Mapped[dict[str, Any]]  # the time zones that its entries refer to
    problem: Mapped[str | None]  # why the last refresh failed
    doubt: Mapped[str | None]  # why some of it cannot be read
    told: Mapped[str | None]  # the trouble that its owner last heard of


class StoredEntry(PersonalBase):
    """The timing of one event or series. Titles, places and guests are never stored."""

    __tablename__ = "entries"
    __table_args__ = (Index(None, "member_id", "source_id", "last_day"),)

    member_id: Mapped[str] = _owner(primary_key=True)
    source_id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    first_day: Mapped[date]
    last_day: Mapped[date]
    text: Mapped[str]


class WallEntry(PersonalBase):
    """One question put to this store and its answer, exactly as they crossed the wall."""

    __tablename__ = "exchanges"

    member_id: Mapped[str] = _owner(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    asker: Mapped[str | None]  # one of the member's own assistants; None is the coordinator
    tool: Mapped[str]
    question: Mapped[dict[str, Any]]
    answer: Mapped[dict[str, Any]]

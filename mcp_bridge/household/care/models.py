"""The tables. A `recipient_id` names a member or a contact, and so has no foreign key."""

from datetime import date, datetime, time
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from mcp_bridge.delivery.models import Message
from mcp_bridge.household.models import household_key
from mcp_bridge.storage import Base, Serial


def _author(*, primary_key: bool = False) -> Mapped[str]:
    return mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=primary_key, index=not primary_key
    )


class Saying(StrEnum):
    """The kinds of thing that can be told about a member."""

    MESSAGE = "message"  # words that they approved one by one

    # The fixed sentences of a standing approval
    CHECKED_IN = "checked_in"
    MISSED = "missed"
    ALL_RIGHT = "all_right"
    RING_ME = "ring_me"
    TO_ASK = "to_ask"
    HELP = "help"

    # A standing approval in its author's own words, of which they may have several
    OWN_SENTENCE = "own_sentence"
    OWN_REQUEST = "own_request"

    # What a standing approval for asking for help brings with it
    UNANSWERED = "unanswered"

    # What a standing approval for missed check-ins brings with it
    DOWNTIME = "downtime"
    ON_IT = "on_it"
    ALL_CLEAR = "all_clear"
    LATE = "late"
    CALLED_OFF = "called_off"
    PAUSED = "paused"
    RESUMED = "resumed"

    # What becomes of a standing approval, for those who rely on it
    ENDS_SOON = "ends_soon"
    ENDED = "ended"
    RAN_OUT = "ran_out"
    UNLINKED = "unlinked"
    ON_HOLD = "on_hold"
    GOES_ON = "goes_on"


class CheckIn(Base):
    __tablename__ = "check_ins"
    __table_args__ = (Index(None, "author_id", "at"), {"sqlite_autoincrement": True})

    number: Mapped[int] = mapped_column(Serial, primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)
    author_id: Mapped[str] = _author()
    at: Mapped[datetime]
    words: Mapped[str | None]
    confidential: Mapped[bool]  # "…but don't tell Dana": never offered as a message


class Consent(StrEnum):
    INVITED = "invited"
    AGREED = "agreed"
    ON_HOLD = "on_hold"  # agreed before a restore, and not yet confirmed by the author
    UNSUBSCRIBED = "unsubscribed"


class Contact(Base):
    """Someone outside the household whom one member may write to."""

    __tablename__ = "contacts"
    __table_args__ = (UniqueConstraint("author_id", "email"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    author_id: Mapped[str] = _author()
    name: Mapped[str]
    email: Mapped[str]
    time_zone: Mapped[str]
    consent: Mapped[str]
    removed: Mapped[bool] = mapped_column(default=False)  # kept only to honour an unsubscribe


class Wishes(Base):
    """The topics that a reader has turned off, and their choice of a weekly email."""

    __tablename__ = "wishes"

    recipient_id: Mapped[str] = mapped_column(primary_key=True)
    declined: Mapped[list[str]]
    weekly_email: Mapped[bool]


class StandingApproval(Base):
    """A member's permission to send one fixed sentence. Its row is deleted when it ends."""

    __tablename__ = "standing_approvals"
    __table_args__ = (UniqueConstraint("author_id", "saying", "sentence"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    author_id: Mapped[str] = _author()
    saying: Mapped[str]
    sentence: Mapped[str]  # what its recipients get; for a request, the task's title
    words: Mapped[str | None]  # as its author wrote them, if the sentence is their own
    recipient_ids: Mapped[list[str]]
    assistant_ids: Mapped[list[str]]
    assistant_names: Mapped[list[str]]
    daily_limit: Mapped[int]
    last_day: Mapped[date]
    ends_at: Mapped[datetime]
    helped_by: Mapped[str | None]
    via_operator: Mapped[bool]
    given_at: Mapped[datetime]
    used: Mapped[bool] = mapped_column(default=False)
    announced: Mapped[bool] = mapped_column(default=False)
    warned_at: Mapped[datetime | None]  # when its end date was last pointed out
    on_hold: Mapped[bool] = mapped_column(default=False)  # restored, and not yet confirmed

    @property
    def key(self) -> str:
        """Return what tells it from its author's others: a fixed saying, or else its ID."""
        return self.id if self.words else self.saying


class SharingWarning(Base):
    """A warning about a member's own sharing that they have not yet heard or dismissed."""

    __tablename__ = "heads_ups"

    member_id: Mapped[str] = _author(primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    sentence: Mapped[str]
    at: Mapped[datetime]


class Disclosure(Base):
    """One thing told to one person about a member."""

    __tablename__ = "disclosures"
    __table_args__ = (Index(None, "recipient_id", "at"), {"sqlite_autoincrement": True})

    number: Mapped[int] = mapped_column(Serial, primary_key=True)
    author_id: Mapped[str] = _author()
    recipient_id: Mapped[str]
    recipient_name: Mapped[str]
    about: Mapped[str] = mapped_column(index=True)
    saying: Mapped[str]
    text: Mapped[str]
    standing: Mapped[bool]
    at: Mapped[datetime]
    message_id: Mapped[str | None]  # None if the recipient has asked not to be sent such things
    withdrawn: Mapped[bool] = mapped_column(default=False)  # never to be repeated to them
    heard_at: Mapped[datetime | None]  # when an Echo first read it out

    message: Mapped[Message | None] = relationship(
        primaryjoin="foreign(Disclosure.message_id) == Message.id"
    )


class Routine(Base):
    """The time that a member means to check in by, on their own wall clock."""

    __tablename__ = "routines"

    author_id: Mapped[str] = _author(primary_key=True)
    deadline: Mapped[time | None]
    grace_minutes: Mapped[int]
    weekdays: Mapped[list[int]]  # Monday is 0
    model_may_read_messages: Mapped[bool]

    pauses: Mapped[list["PausedDays"]] = relationship(cascade="all, delete-orphan")

    def expects(self, day: date) -> bool:
        """Return True if a check-in is due on `day`."""
        is_paused = any(each.first_day <= day <= each.last_day for each in self.pauses)
        return self.deadline is not None and day.weekday() in self.weekdays and not is_paused


class PausedDays(Base):
    """Days on which no check-in is expected. One member's never overlap."""

    __tablename__ = "paused_days"
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: Mapped[int] = mapped_column(Serial, primary_key=True)
    author_id: Mapped[str] = mapped_column(
        ForeignKey("routines.author_id", ondelete="CASCADE"), index=True
    )
    first_day: Mapped[date]
    last_day: Mapped[date]


class Alert(Base):
    """A deadline that passed with no check-in. Until it is raised, only its author knows."""

    __tablename__ = "alerts"
    __table_args__ = (UniqueConstraint("author_id", "day"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    author_id: Mapped[str] = _author()
    day: Mapped[date]
    due_at: Mapped[datetime]
    downtime: Mapped[bool] = mapped_column(default=False)  # we were down for most of the wait
    recipient_ids: Mapped[list[str]] = mapped_column(default=list)
    on_it: Mapped[str | None]
    closed_at: Mapped[datetime | None]


class EchoReminder(Base):
    """A reminder that Amazon holds for a member's Echo, with the task as it then stood."""

    __tablename__ = "echo_reminders"

    id: Mapped[str] = mapped_column(primary_key=True)
    household_id: Mapped[str] = household_key(index=True)
    member_id: Mapped[str] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"))
    task_id: Mapped[str]
    series_id: Mapped[str | None]  # set if the reminder repeats
    owner_id: Mapped[str]
    title: Mapped[str]
    start: Mapped[datetime]  # of the task that it will next speak of
    minutes_before: Mapped[int]
    weekdays: Mapped[list[int]]  # Monday is 0; empty if it sounds once
    last_day: Mapped[date | None]
    stale: Mapped[bool]
    alert_token: Mapped[str]
    account: Mapped[str]  # Amazon's ID for the Echo's account
    api: Mapped[str]

"""The tables. A recipient is a member or a contact, so `recipient_id` has no foreign key."""

from dataclasses import dataclass
from datetime import datetime, time
from typing import Literal

from sqlalchemy import ForeignKey, String, UniqueConstraint, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship

from mcp_bridge.storage import Base, Serial

State = Literal["queued", "sent", "failed", "cancelled"]

DIGEST_AT = time(7)

EMAIL = "email"
CHIME = "alexa"
"""An Echo says only that there is a message, so it never stands in for the message itself."""


@dataclass(frozen=True)
class Priority:
    """How one class of message is treated. `Message.priority` decides which class applies."""

    allowance: str | None
    """The daily allowance that it counts against, if any."""
    express: bool = True
    """Its mail has workers of its own, and so never waits behind a backlog."""
    keeps_order: bool = True
    reports_bounce: bool = True


ALERT = Priority(allowance=None)
URGENT = Priority("urgent")
# A link goes to an address that was only just typed, and whoever typed it is waiting for it.
SIGN_IN = Priority("sign-in", keeps_order=False, reports_bounce=False)
ORDINARY = Priority("ordinary", express=False)


class Message(Base):
    """One thing to tell one person. Its words and address go once no delivery needs them."""

    __tablename__ = "messages"
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: Mapped[int] = mapped_column(Serial, primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)
    household_id: Mapped[str | None] = mapped_column(index=True)
    about: Mapped[str] = mapped_column(index=True)
    template: Mapped[str | None]
    """The template that it was written from, by which one kind of message can be cancelled."""
    bundle: Mapped[str | None] = mapped_column(index=True)
    """Someone's waiting messages with the same bundle go as one. With none, it goes alone."""
    recipient_id: Mapped[str] = mapped_column(index=True)
    recipient_name: Mapped[str]
    topic: Mapped[str | None]
    """Signalled when its state changes, to refresh the page of whoever sent it."""
    time_zone: Mapped[str]
    can_unsubscribe: Mapped[bool]
    subject: Mapped[str]
    body: Mapped[str]
    link: Mapped[str | None]
    urgent: Mapped[bool]
    alert: Mapped[bool] = mapped_column(default=False)
    """Somebody may need help, or it says how that ended. An alert is always urgent too."""
    keeps_quiet_hours: Mapped[bool]
    counted: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(index=True)
    useless_after: Mapped[datetime | None]
    """When the sign-in link that it holds expires, in real time."""
    true_until: Mapped[datetime | None]
    """On the household clock. From then on the message would mislead, so it is not sent."""

    deliveries: Mapped[list["Delivery"]] = relationship(
        back_populates="message",
        lazy="selectin",
        order_by="Delivery.id",
        cascade="all, delete-orphan",
    )

    @property
    def priority(self) -> Priority:
        if self.urgent:
            return ALERT if self.alert else URGENT
        return SIGN_IN if self.useless_after else ORDINARY

    @property
    def furthest(self) -> "Delivery":
        """Return the delivery that stands for the message: one that went, else one that may."""
        order = ("sent", "queued", "failed", "cancelled")
        worded = [delivery for delivery in self.deliveries if delivery.kind != CHIME]
        return min(worded, key=lambda delivery: order.index(delivery.state))

    @property
    def state(self) -> State:
        return self.furthest.state

    @property
    def reason(self) -> str | None:
        """Return why it waits or failed, as a clause that can be shown or spoken."""
        return self.furthest.reason

    @property
    def sent_at(self) -> datetime | None:
        return self.furthest.sent_at


class Delivery(Base):
    """The sending of one message by one channel, over all of its attempts."""

    __tablename__ = "deliveries"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    message_id: Mapped[str] = mapped_column(
        ForeignKey("messages.id", ondelete="CASCADE"), index=True
    )
    kind: Mapped[str]
    email: Mapped[str | None]
    destination_id: Mapped[str | None] = mapped_column(
        ForeignKey("destinations.id", ondelete="SET NULL"), index=True
    )
    state: Mapped[State] = mapped_column(String, default="queued")
    reason: Mapped[str | None]
    under_way: Mapped[bool] = mapped_column(default=False)
    """A worker is handing it over at this moment, so it may arrive whatever is done now."""
    leader_id: Mapped[int | None] = mapped_column(Serial)
    """The delivery whose job is handing this one over, in one letter with its own."""
    called_off: Mapped[bool] = mapped_column(default=False)
    """It was cancelled while under way. If that attempt fails, there is no other."""
    failures: Mapped[int] = mapped_column(default=0)
    failing_since: Mapped[datetime | None]
    sent_at: Mapped[datetime | None]

    message: Mapped[Message] = relationship(back_populates="deliveries")

    @property
    def job_key(self) -> str:
        return f"delivery:{self.id}"

    def end(self, state: State, reason: str | None = None) -> None:
        """Finish this delivery. After the last one, erase the message's words and address."""
        self.state, self.reason, self.under_way = state, reason, False
        self.leader_id = None
        if all(each.state != "queued" for each in self.message.deliveries):
            self.message.subject, self.message.body, self.message.link = "", "", None
            for each in self.message.deliveries:
                each.email = None


class Destination(Base):
    """Somewhere besides email that a member has chosen to be reached: a phone, a chat, an Echo."""

    __tablename__ = "destinations"
    __table_args__ = (UniqueConstraint("kind", "fingerprint"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    recipient_id: Mapped[str] = mapped_column(index=True)
    kind: Mapped[str]
    label: Mapped[str]
    device_id: Mapped[str | None] = mapped_column(ForeignKey("devices.id", ondelete="CASCADE"))
    """The browser that subscribed. A lost phone that is signed out gets nothing more."""
    sealed_address: Mapped[str]
    fingerprint: Mapped[str]
    created_at: Mapped[datetime]
    last_sent_at: Mapped[datetime | None]
    problem: Mapped[str | None]
    stopped: Mapped[bool] = mapped_column(default=False)
    """It failed for good, and is kept only so that its owner sees that."""


class Preferences(Base):
    __tablename__ = "delivery_preferences"

    recipient_id: Mapped[str] = mapped_column(primary_key=True)
    quiet_from: Mapped[time | None]
    quiet_until: Mapped[time | None]
    urgent_breaks_quiet: Mapped[bool] = mapped_column(default=False)
    holds_alerts: Mapped[bool] = mapped_column(default=False)
    by_email: Mapped[bool] = mapped_column(default=True)
    wants_digest: Mapped[bool] = mapped_column(default=True, server_default=true())
    digest_at: Mapped[time] = mapped_column(default=DIGEST_AT, server_default="07:00:00.000000")
    routine_reminders: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Remind them of a repeating task even when that day's digest has listed it."""

    @property
    def quiet_hours(self) -> tuple[time, time] | None:
        start, end = self.quiet_from, self.quiet_until
        return None if start is None or end is None else (start, end)

"""The stored plan."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from mcp_bridge.household.models import Agreement, Ask, household_key
from mcp_bridge.household.plans.outline import Outline
from mcp_bridge.storage import Base


class PlanState(StrEnum):
    # Seen by the author alone.
    PROPOSED = "proposed"
    WAITING = "waiting"
    UNNEEDED = "unneeded"
    CONFLICT = "conflict"
    UNKNOWN = "unknown"
    DROPPED = "dropped"
    # Approved.
    ASKING = "asking"
    IN_EFFECT = "in_effect"
    UNDONE = "undone"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    STALE = "stale"


class Plan(Base):
    __tablename__ = "plans"
    __table_args__ = (Index(None, "household_id", "state"), Index(None, "author_id", "number"))

    id: Mapped[str] = mapped_column(primary_key=True)
    household_id: Mapped[str] = household_key()
    author_id: Mapped[str] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"))
    number: Mapped[int]  # orders one author's plans, even while the clock stands still
    state: Mapped[str]
    proposal_id: Mapped[str | None]
    content: Mapped[dict[str, Any]]  # an Outline; it never changes
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime]
    approved_at: Mapped[datetime | None]
    inputs_digest: Mapped[str | None] = mapped_column("footing")  # see `staleness`; set on approval
    made_revision: Mapped[int | None]  # the household's, once the plan had taken effect
    why_off: Mapped[str | None]  # in whole sentences, if it was approved and then called off
    absent_until: Mapped[datetime | None]  # when the last absence that it records is over

    agreement: Mapped[Agreement | None] = relationship(  # from when it is approved
        primaryjoin="Plan.id == foreign(Agreement.subject_id)", viewonly=True
    )

    @property
    def asks(self) -> list[Ask]:
        return self.agreement.asks if self.agreement else []

    @property
    def outline(self) -> Outline:
        return Outline.model_validate(self.content)

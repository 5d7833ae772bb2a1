"""Changes to the day, and the plans that answer them. Times are in the reader's zone."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from mcp_bridge.contract.common import Result

ChangeKind = Literal["late", "out", "takes", "moves", "due", "added", "done", "cancelled"]
PlanStatus = Literal[
    "proposed",  # worked out, and private to its author
    "waiting",  # on its author's approvals page
    "asking",  # approved; those who gain a task have not all accepted
    "in_effect",
    "undone",
    "unneeded",  # nothing has to move
    "conflict",  # proven impossible
    "unknown",  # no plan and no proof in the time allowed
    "stale",  # the household changed under it
    "declined",
    "withdrawn",
    "expired",
    "dropped",  # rejected, discarded or replaced before approval
]


class Change(BaseModel):
    """One thing that is different about the day. `propose_change` says what each kind needs."""

    kind: ChangeKind
    person: str | None = None
    task: str | None = None
    minutes: int | None = None
    start: datetime | None = None
    end: datetime | None = None
    title: str | None = None
    place: str | None = None


class Offer(BaseModel):
    """A way out of a conflict. The solver has found a plan for the whole day with it."""

    text: str
    remedy: Change = Field(description="Repeat the call with this as `remedy` to take the offer.")


class Booking(BaseModel):
    owner: str
    start: datetime
    end: datetime


class Move(BaseModel):
    task_id: str
    title: str
    before: Booking | None = Field(description="None if it was not part of the day.")
    after: Booking | None = Field(description="None if it is done, cancelled or left out.")
    reason: str
    agreement: Literal["not_needed", "needed", "asked", "accepted", "declined"]
    availability: Literal["free", "unknown"] | None = Field(
        description="What the calendar of whoever must agree said when the plan was made."
    )


class MoveCheck(Result):
    needs_plan: bool = Field(description="True: use propose_change. False: update_task will do.")


class PlanView(Result):
    id: str
    status: PlanStatus
    author: str
    revision: int = Field(description="The household revision that it was worked out against.")
    proposal_id: str | None = Field(description="None if there is nothing to approve.")
    url: str = Field(description="The page that draws it.")
    changes: list[Change] = Field(description="All that it allows for, oldest first.")
    best: bool = Field(description="True only if it is proven that no plan disturbs less.")
    moves: list[Move]
    agreed: int
    agreements_needed: int
    conflict: list[str] = Field(description="The titles of tasks that cannot all be done.")
    offers: list[Offer]

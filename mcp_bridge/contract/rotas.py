"""A drafted rota."""

from datetime import date, datetime

from pydantic import BaseModel, Field

from mcp_bridge.contract.common import Result


class Turn(BaseModel):
    name: str
    day: date
    start: datetime | None


class RotaDraft(Result):
    proposal_id: str
    title: str
    turns: list[Turn] = Field(description="Each person's first turn, in order.")
    replaces_own: bool = Field(description="Approving ends the member's own repeat of this job.")

"""The result of asking a member to approve their drafts."""

from pydantic import BaseModel, Field

from mcp_bridge.contract.common import Result


class NotWaiting(BaseModel):
    proposal_id: str
    title: str
    code: str = Field(description="already_approved, already_sent, rejected, discarded or expired.")
    sentence: str


class ApprovalRequest(Result):
    approval_url: str
    waiting: list[str] = Field(description="The proposals whose cards are now on the page.")
    not_waiting: list[NotWaiting] = Field(description="The others, each with the reason.")

"""What the skill and the tools share about tasks that are past their time."""

from typing import Literal

from mcp_bridge.contract.common import Result

Outcome = Literal["done", "could_not", "let_go"]


class WatchDraft(Result):
    proposal_id: str

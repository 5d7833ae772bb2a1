"""The result of one simulated turn: the speech, the tool calls and the dialog state."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mcp_bridge.skill.bridge import ToolCall

Json = dict[str, Any]


@dataclass(frozen=True)
class EchoReply:
    speech: str
    calls: Sequence[ToolCall] = ()
    state: Json = field(default_factory=dict)
    """To be handed back with the next sentence. Empty when no session is open."""
    intent: str | None = None
    ended: bool = False
    request: Json = field(default_factory=dict)
    response: Json = field(default_factory=dict)
    fault: str | None = None
    """Why Alexa would have refused the skill's response."""

    @property
    def tools(self) -> list[str]:
        return [call.name for call in self.calls]

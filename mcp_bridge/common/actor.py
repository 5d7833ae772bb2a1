"""Who is acting. An actor is built from a credential, never from a request's arguments."""

from dataclasses import dataclass
from typing import Literal

Channel = Literal["page", "voice", "mcp", "system"]

READ, DRAFT, CHECK_INS = "read", "draft", "check-ins"
ALL_SCOPES = frozenset({READ, DRAFT, CHECK_INS})
MODEL_ASSISTANT = "Language model"  # the name under which the operator's model acts


@dataclass(frozen=True)
class Actor:
    member_id: str
    household_id: str
    channel: Channel
    assistant_id: str | None = None
    assistant_name: str | None = None
    via_operator: bool = False
    scopes: frozenset[str] = ALL_SCOPES
    helped_by: str | None = None  # the name of whoever is setting them up

"""Results about the people who help a member, or who visit them."""

from pydantic import BaseModel, Field

from mcp_bridge.contract.common import Result


class SetUpCode(Result):
    code: str


class AtTheEcho(BaseModel):
    """What this Echo has been told about who is speaking."""

    visitor: str | None = Field(default=None, description="Somebody else, by their own word.")
    voices: dict[str, bool] = Field(default={}, description="True for the member's own voice.")
    turned_away: bool = Field(default=False, description="A check-in was taken for the visitor's.")

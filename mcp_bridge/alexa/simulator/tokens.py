"""The simulator is one more assistant, with no more rights than an Echo."""

from datetime import timedelta

from sqlalchemy.orm import Session

from mcp_bridge.accounts import tokens

ASSISTANT = "Simulator"
LIFETIME = timedelta(minutes=15)


def simulator_token(
    session: Session, member_id: str, *, via_operator: bool = False, with_help: bool = False
) -> str:
    """Issue a token. All belong to one assistant, so "it" still refers to its last change."""
    return tokens.issue(
        session,
        member_id,
        ASSISTANT,
        channel="voice",
        lifetime=LIFETIME,
        via_operator=via_operator,
        with_help=with_help,
    )

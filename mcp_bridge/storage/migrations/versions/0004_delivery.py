"""Create the tables for the outbox and notification channels."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass

"""Create the tables for sign-ins, assistants and their tokens."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass

"""Create the tables for the language model's conversations."""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass

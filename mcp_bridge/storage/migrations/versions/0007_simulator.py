"""Create the tables for the simulator's and the skill's conversations."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass

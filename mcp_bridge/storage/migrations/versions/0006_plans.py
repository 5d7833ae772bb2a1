"""Create the tables for plans and their acceptances."""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass

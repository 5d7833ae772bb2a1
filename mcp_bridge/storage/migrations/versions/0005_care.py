"""Create the tables for check-ins, contacts and standing approvals."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass

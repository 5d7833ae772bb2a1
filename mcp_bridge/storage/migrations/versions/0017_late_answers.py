"""Let a request be accepted late and nudged, and a member usually go on to the next person."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("asks", sa.Column("open_until", sa.DateTime()))
    op.add_column("asks", sa.Column("nudged_at", sa.DateTime()))
    op.add_column(
        "members", sa.Column("asks_next", sa.Boolean(), nullable=False, server_default=sa.false())
    )

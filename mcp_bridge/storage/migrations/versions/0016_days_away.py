"""Keep the days on which each member is away."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    away = sa.Column("away", sa.JSON(none_as_null=True), nullable=False, server_default="{}")
    op.add_column("members", away)

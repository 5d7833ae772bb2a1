"""Keep which visits a member saw, of those reported at the very moment that they last looked."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    seen = sa.Column("task_ids", sa.JSON(none_as_null=True), nullable=False, server_default="[]")
    op.add_column("last_looks", seen)

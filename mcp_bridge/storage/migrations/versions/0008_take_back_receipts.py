"""Keep the receipt of whoever takes accepted cover back."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("handoffs", sa.Column("take_back_receipt", sa.JSON(none_as_null=True)))

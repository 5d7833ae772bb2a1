"""Let a task have a day with no time, be about people, and repeat several times a day."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("day", sa.Date(), nullable=True))
    op.add_column("tasks", sa.Column("about_ids", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("tasks", sa.Column("occurs_at", sa.Time(), nullable=True))
    op.create_index("ix_tasks_household_id_day", "tasks", ["household_id", "day"])
    op.add_column("transfers", sa.Column("day", sa.Date(), nullable=True))
    # SQLite cannot drop NOT NULL from a column, so a new column takes the old one's place.
    op.alter_column("series", "local_time", new_column_name="old_time")
    op.add_column("series", sa.Column("local_time", sa.Time(), nullable=True))
    op.execute("UPDATE series SET local_time = old_time")
    op.drop_column("series", "old_time")

"""Let messages share a letter, and start the morning digests of every stored household."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("messages", sa.Column("bundle", sa.String(), nullable=True))
    op.create_index("ix_messages_bundle", "messages", ["bundle"])
    serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("deliveries", sa.Column("leader_id", serial, nullable=True))
    for column in (
        sa.Column("wants_digest", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("digest_at", sa.Time(), nullable=False, server_default="07:00:00.000000"),
        sa.Column("routine_reminders", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("delivery_preferences", column)
    _start_digests()


def _start_digests() -> None:
    jobs = sa.table(
        "jobs",
        sa.column("kind"),
        sa.column("payload", sa.JSON()),
        sa.column("key"),
        sa.column("due_at", sa.DateTime(timezone=True)),
        sa.column("on_household_clock", sa.Boolean()),
        sa.column("attempts"),
    )
    for household_id in op.get_bind().scalars(sa.text("SELECT id FROM households")).all():
        op.execute(
            jobs.insert().values(
                kind="timer",
                payload={"household_id": household_id, "timer": "morning_digests", "values": {}},
                key=f"digests:{household_id}",
                due_at=datetime(2000, 1, 1, tzinfo=UTC),
                on_household_clock=False,
                attempts=0,
            )
        )

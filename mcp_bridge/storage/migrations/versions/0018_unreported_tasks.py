"""Follow up tasks that go unreported, and keep whose word a report is."""

from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("reported_by_id", sa.String(), nullable=True))
    op.add_column("tasks", sa.Column("chased_at", sa.DateTime(), nullable=True))
    for name in ("could_not", "chase_over"):
        op.add_column(
            "tasks", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    _create_watches()
    # What was already past stays on the lists, and sets off no mail.
    op.execute(
        "UPDATE tasks SET chase_over = true WHERE start < (SELECT MAX(household_at) FROM heartbeat)"
    )
    _book_first_checks()


def _create_watches() -> None:
    parents = {"series_id": "series", "member_id": "members", "household_id": "households"}
    op.create_table(
        "watches",
        *(sa.Column(name, sa.String(), nullable=False) for name in (*parents, "title")),
        sa.Column("reader_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [name], [f"{table}.id"], name=op.f(f"fk_watches_{name}"), ondelete="CASCADE"
            )
            for name, table in parents.items()
        ),
        sa.PrimaryKeyConstraint("series_id", "member_id", name=op.f("pk_watches")),
    )
    op.create_index(op.f("ix_watches_household_id"), "watches", ["household_id"])


def _book_first_checks() -> None:
    jobs = sa.table(
        "jobs",
        *map(sa.column, ("kind", "key", "attempts")),
        sa.column("payload", sa.JSON()),
        sa.column("due_at", sa.DateTime()),
        sa.column("on_household_clock", sa.Boolean()),
    )
    timer, at_once = "chase_unreported", datetime.fromisoformat("2000-01-01")
    for household_id in op.get_bind().scalars(sa.text("SELECT id FROM households")).all():
        payload = {"household_id": household_id, "timer": timer, "values": {}}
        job = {"kind": "timer", "key": f"{timer}:{household_id}", "payload": payload, "attempts": 0}
        op.execute(jobs.insert().values(**job, due_at=at_once, on_household_clock=True))

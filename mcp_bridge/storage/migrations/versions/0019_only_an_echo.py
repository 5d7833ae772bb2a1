"""Store when a message was heard, members' own approved sentences, and their Echos' reminders."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("disclosures", sa.Column("heard_at", sa.DateTime(), nullable=True))
    with op.batch_alter_table("standing_approvals") as approvals:
        approvals.add_column(sa.Column("words", sa.String(), nullable=True))
        approvals.drop_constraint(op.f("uq_standing_approvals_author_id_saying"), type_="unique")
        approvals.create_unique_constraint(
            op.f("uq_standing_approvals_author_id_saying_sentence"),
            ["author_id", "saying", "sentence"],
        )
    op.create_table(
        "echo_reminders",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("household_id", sa.String(), nullable=False),
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("series_id", sa.String(), nullable=True),
        sa.Column("owner_id", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("start", sa.DateTime(), nullable=False),
        sa.Column("minutes_before", sa.Integer(), nullable=False),
        sa.Column("weekdays", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=True),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("alert_token", sa.String(), nullable=False),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("api", sa.String(), nullable=False),
        _goes_with("echo_reminders", "household_id", "households"),
        _goes_with("echo_reminders", "member_id", "members"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_echo_reminders")),
    )
    op.create_index(op.f("ix_echo_reminders_household_id"), "echo_reminders", ["household_id"])
    op.create_table(
        "simulator_reminders",
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("state", sa.JSON(none_as_null=True), nullable=False),
        _goes_with("simulator_reminders", "member_id", "members"),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_simulator_reminders")),
    )


def _goes_with(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")

"""Create the tables for the simulator's and the skill's conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "simulator_turns",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("assistant_id", sa.String(), nullable=False),
        sa.Column("assistant_name", sa.String(), nullable=False),
        sa.Column("conversation", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("intent", sa.String(), nullable=True),
        sa.Column("speech", sa.String(), nullable=False),
        sa.Column("ended", sa.Boolean(), nullable=False),
        sa.Column("calls", sa.JSON(), nullable=False),
        sa.Column("state", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("exchange", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["member_id"],
            ["members.id"],
            name=op.f("fk_simulator_turns_member_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_simulator_turns")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_simulator_turns_at"), "simulator_turns", ["at"], unique=False)
    op.create_index(
        op.f("ix_simulator_turns_member_id"), "simulator_turns", ["member_id"], unique=False
    )
    op.create_table(
        "alexa_users",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("assistant_id", sa.String(), nullable=True),
        sa.Column("link_changed_at", sa.DateTime(), nullable=True),
        sa.Column("wants_light", sa.Boolean(), nullable=False),
        sa.Column("light_changed_at", sa.DateTime(), nullable=True),
        sa.Column("destination_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["assistant_id"],
            ["assistants.id"],
            name=op.f("fk_alexa_users_assistant_id"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["destination_id"],
            ["destinations.id"],
            name=op.f("fk_alexa_users_destination_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("user_id", "person_id", name=op.f("pk_alexa_users")),
    )
    op.create_index(
        op.f("ix_alexa_users_assistant_id"), "alexa_users", ["assistant_id"], unique=False
    )
    op.create_index(
        op.f("ix_alexa_users_destination_id"), "alexa_users", ["destination_id"], unique=False
    )

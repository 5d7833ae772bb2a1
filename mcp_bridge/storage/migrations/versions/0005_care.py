"""Create the tables for check-ins, contacts and standing approvals."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "wishes",
        sa.Column("recipient_id", sa.String(), nullable=False),
        sa.Column("declined", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("weekly_email", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("recipient_id", name=op.f("pk_wishes")),
    )
    op.create_table(
        "alerts",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("downtime", sa.Boolean(), nullable=False),
        sa.Column("recipient_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("on_it", sa.String(), nullable=True),
        sa.Column("closed_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["author_id"], ["members.id"], name=op.f("fk_alerts_author_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_alerts")),
        sa.UniqueConstraint("author_id", "day", name=op.f("uq_alerts_author_id_day")),
    )
    op.create_index(op.f("ix_alerts_author_id"), "alerts", ["author_id"], unique=False)
    op.create_table(
        "check_ins",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("words", sa.String(), nullable=True),
        sa.Column("confidential", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["members.id"], name=op.f("fk_check_ins_author_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_check_ins")),
        sa.UniqueConstraint("id", name=op.f("uq_check_ins_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_check_ins_author_id"), "check_ins", ["author_id"], unique=False)
    op.create_index(
        op.f("ix_check_ins_author_id_at"), "check_ins", ["author_id", "at"], unique=False
    )
    op.create_table(
        "contacts",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("consent", sa.String(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["members.id"], name=op.f("fk_contacts_author_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_contacts")),
        sa.UniqueConstraint("author_id", "email", name=op.f("uq_contacts_author_id_email")),
    )
    op.create_index(op.f("ix_contacts_author_id"), "contacts", ["author_id"], unique=False)
    op.create_table(
        "disclosures",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("recipient_id", sa.String(), nullable=False),
        sa.Column("recipient_name", sa.String(), nullable=False),
        sa.Column("about", sa.String(), nullable=False),
        sa.Column("saying", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("standing", sa.Boolean(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("message_id", sa.String(), nullable=True),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["members.id"], name=op.f("fk_disclosures_author_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_disclosures")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_disclosures_about"), "disclosures", ["about"], unique=False)
    op.create_index(op.f("ix_disclosures_author_id"), "disclosures", ["author_id"], unique=False)
    op.create_index(
        op.f("ix_disclosures_recipient_id_at"), "disclosures", ["recipient_id", "at"], unique=False
    )
    op.create_table(
        "routines",
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("deadline", sa.Time(), nullable=True),
        sa.Column("grace_minutes", sa.Integer(), nullable=False),
        sa.Column("weekdays", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("paused_from", sa.Date(), nullable=True),
        sa.Column("paused_until", sa.Date(), nullable=True),
        sa.Column("model_may_read_messages", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["members.id"], name=op.f("fk_routines_author_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("author_id", name=op.f("pk_routines")),
    )
    op.create_table(
        "standing_approvals",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("saying", sa.String(), nullable=False),
        sa.Column("sentence", sa.String(), nullable=False),
        sa.Column("recipient_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("assistant_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("assistant_names", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("daily_limit", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("helped_by", sa.String(), nullable=True),
        sa.Column("via_operator", sa.Boolean(), nullable=False),
        sa.Column("given_at", sa.DateTime(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"],
            ["members.id"],
            name=op.f("fk_standing_approvals_author_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_standing_approvals")),
        sa.UniqueConstraint(
            "author_id", "saying", name=op.f("uq_standing_approvals_author_id_saying")
        ),
    )
    op.create_index(
        op.f("ix_standing_approvals_author_id"), "standing_approvals", ["author_id"], unique=False
    )

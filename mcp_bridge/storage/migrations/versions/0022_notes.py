"""Keep notes, who may read those about an adult, and how far each member has read."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "notes",
        *_strings("id", "household_id", "author_id", "text", "searchable", "about"),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("task_id", sa.String(), nullable=True),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("corrected_at", sa.DateTime(), nullable=True),
        _key("notes", "household_id", "households"),
        _key("notes", "author_id", "members"),
        _key("notes", "task_id", "tasks", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_notes")),
    )
    for columns in (["household_id", "position"], ["household_id", "pinned", "position"]):
        op.create_index(op.f(f"ix_notes_{'_'.join(columns)}"), "notes", columns)
    op.create_index(op.f("ix_notes_task_id"), "notes", ["task_id"])
    _create_for_each_member(
        "note_consents",
        sa.Column("reader_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("on_hold", sa.Boolean(), nullable=False),
    )
    _create_for_each_member(
        "last_looks",
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
    )


def _create_for_each_member(table: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        *_strings("member_id", "household_id"),
        *columns,
        _key(table, "member_id", "members"),
        _key(table, "household_id", "households"),
        sa.PrimaryKeyConstraint("member_id", name=op.f(f"pk_{table}")),
    )
    op.create_index(op.f(f"ix_{table}_household_id"), table, ["household_id"])


def _strings(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String(), nullable=False) for name in names]


def _key(table: str, name: str, parent: str, ondelete: str = "CASCADE") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [name], [f"{parent}.id"], name=op.f(f"fk_{table}_{name}"), ondelete=ondelete
    )

"""Store who may reopen a set-up, the tasks that a helper is shown, and who is at an Echo."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

# Only the helper's name was kept. The same name twice, as after a removal, names nobody.
_FIND_HELPERS = """
    UPDATE accounts SET helper_id = (
        SELECT CASE WHEN count(*) = 1 THEN min(helper.id) END FROM members AS helped
        JOIN members AS helper ON helper.household_id = helped.household_id
        WHERE helped.id = accounts.member_id AND helper.name = accounts.helped_by
    )
"""


def upgrade() -> None:
    mapping = sa.JSON(none_as_null=True)
    op.add_column("members", sa.Column("reopener_id", sa.String(), nullable=True))
    op.add_column("members", sa.Column("shown_tasks", mapping, nullable=False, server_default="{}"))
    for name in ("helper_id", "code_seal", "reopening_id"):
        op.add_column("accounts", sa.Column(name, sa.String(), nullable=True))
    op.add_column("accounts", sa.Column("code_expires_at", sa.DateTime(), nullable=True))
    op.execute(_FIND_HELPERS)
    op.create_table(
        "speakers",
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("assistant_id", sa.String(), nullable=False),
        sa.Column("visitor", sa.String(), nullable=True),
        sa.Column("visitor_until", sa.DateTime(), nullable=True),
        sa.Column("turned_away_at", sa.DateTime(), nullable=True),
        sa.Column("voices", mapping, nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_speakers_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "assistant_id", name=op.f("pk_speakers")),
    )

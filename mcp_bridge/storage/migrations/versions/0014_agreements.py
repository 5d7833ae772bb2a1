"""Replace invitations, plan asks and the handoff's two receipts with one agreement model.

An ask keeps the ID of the row that it came from, so queued mail, job keys and mailed links still
name it. Receipts are copied as they are, and each request's digest is the one that was signed.
"""

import hashlib
import secrets
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

import rfc8785
import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

JSON = sa.JSON(none_as_null=True)
STALLED = ("declined", "expired", "another_arrangement_needed")
PLAN_STATES = {"asking": "open", "in_effect": "settled", "undone": "settled"}

Row = dict[str, Any]
NewRows = dict[str, list[Row]]


def upgrade() -> None:
    tables = _create_tables()
    rows: NewRows = defaultdict(list)
    digests = {row["id"]: row["digest"] for row in _read("proposals", "id digest")}
    plan_handoffs = _move_handoffs(rows)
    _move_plans(rows, digests, plan_handoffs)
    for table in tables:
        if rows[table.name]:
            blank = dict.fromkeys(table.columns.keys())
            op.bulk_insert(table, [blank | row for row in rows[table.name]])
    _move_jobs(rows)
    op.drop_table("invitations")
    op.drop_table("plan_asks")
    # Not in a batch: on SQLite that drops the table, which would cascade to the new rows.
    op.drop_column("handoffs", "receipt")
    op.drop_column("handoffs", "take_back_receipt")


def _create_tables() -> list[sa.Table]:
    agreements = op.create_table(
        "agreements",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("household_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("author_id", sa.String(), nullable=False),
        sa.Column("proposal_id", sa.String()),
        sa.Column("subject_id", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("replaces_id", sa.String()),
        _foreign_key("agreements", "household_id", "households", "CASCADE"),
        _foreign_key("agreements", "author_id", "members"),
        sa.PrimaryKeyConstraint("id", name="pk_agreements"),
    )
    transfers = op.create_table(
        "transfers",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("agreement_id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("handoff_id", sa.String()),
        sa.Column("task_id", sa.String(), nullable=False),
        sa.Column("task_version", sa.Integer(), nullable=False),
        sa.Column("from_id", sa.String(), nullable=False),
        sa.Column("whole_series", sa.Boolean(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("start", sa.DateTime()),
        sa.Column("minutes", sa.Integer()),
        sa.Column("reschedules", sa.Boolean(), nullable=False),
        _foreign_key("transfers", "agreement_id", "agreements", "CASCADE"),
        _foreign_key("transfers", "handoff_id", "handoffs", "CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_transfers"),
    )
    asks = op.create_table(
        "asks",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("transfer_id", sa.String(), nullable=False),
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("availability", sa.String()),
        sa.Column("conditions", JSON, nullable=False),
        sa.Column("invited_at", sa.DateTime()),
        sa.Column("opened_at", sa.DateTime()),
        sa.Column("answer_by", sa.DateTime()),
        sa.Column("request_id", sa.String(), nullable=False),
        sa.Column("request_digest", sa.String(), nullable=False),
        sa.Column("receipt", JSON),
        sa.Column("note", sa.String()),
        _foreign_key("asks", "transfer_id", "transfers", "CASCADE"),
        _foreign_key("asks", "member_id", "members"),
        sa.PrimaryKeyConstraint("id", name="pk_asks"),
    )
    for table, *columns in (
        ("agreements", "household_id", "state"),
        ("agreements", "subject_id"),
        ("transfers", "agreement_id"),
        ("transfers", "handoff_id"),
        ("asks", "transfer_id"),
        ("asks", "member_id", "state"),
        ("asks", "request_id"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)
    return [agreements, transfers, asks]


def _foreign_key(
    table: str, column: str, parent: str, on_delete: str | None = None
) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete=on_delete)


def _move_handoffs(rows: NewRows) -> set[str]:
    """Add an agreement for each handoff that was sent, and return the IDs of those from plans."""
    invitations = _grouped(_read("invitations"), "handoff_id")
    take_backs = {
        row["subject_id"]: row["id"]
        for row in _read("proposals", "id kind state subject_id")
        if (row["kind"], row["state"]) == ("take_back", "approved")
    }
    from_plans = set()
    for handoff in _read("handoffs"):
        if handoff["kind"] == "plan":
            from_plans.add(handoff["id"])  # Its one invitation only mirrored the plan's ask.
        elif invitations[handoff["id"]]:
            _move_invitations(rows, handoff, invitations[handoff["id"]])
        if handoff["take_back_receipt"]:
            _move_take_back(rows, handoff, take_backs.get(handoff["id"]))
    return from_plans


def _move_invitations(rows: NewRows, handoff: Row, invitations: list[Row]) -> None:
    terms, receipt = handoff["terms"], handoff["receipt"]
    agreement_id = _add(
        rows["agreements"],
        "agr",
        household_id=handoff["household_id"],
        kind=handoff["kind"],
        author_id=handoff["asker_id"],
        proposal_id=handoff["proposal_id"],
        subject_id=handoff["id"],
        state=_state_of(handoff),
    )
    asked_for = terms | {"task_id": handoff["task_id"], "original_owner_id": handoff["owner_id"]}
    shown = receipt["acceptance"] if receipt else asked_for
    transfer_id = _add_handoffs_transfer(rows, agreement_id, handoff, shown)
    for invitation in invitations:
        signed = receipt if invitation["state"] == "accepted" else None
        covered = rfc8785.dumps({"invitation": invitation["id"], "terms": terms})
        digest = hashlib.sha256(covered).hexdigest()
        rows["asks"].append(
            {name: value for name, value in invitation.items() if name != "handoff_id"}
            | {"transfer_id": transfer_id, "role": "take", "receipt": signed}
            | {"request_id": handoff["id"]}
            | {"request_digest": signed["acceptance"]["request_digest"] if signed else digest}
        )


def _state_of(handoff: Row) -> str:
    stage = handoff["stage"]
    if handoff["recipient_id"]:
        return "settled"
    if (handoff["kind"], stage) == ("change", "declined"):
        return "declined"
    if handoff["approved_at"] and stage in ("invited", *STALLED):
        return "open"
    return "stale" if stage == "superseded" else "withdrawn"


def _move_take_back(rows: NewRows, handoff: Row, proposal_id: str | None) -> None:
    receipt = handoff["take_back_receipt"]
    acceptance = receipt["acceptance"]
    agreement_id = _add(
        rows["agreements"],
        "agr",
        household_id=handoff["household_id"],
        kind="take_back",
        author_id=acceptance["recipient_id"],
        proposal_id=proposal_id,
        subject_id=handoff["id"],
        state="settled",
    )
    _add(
        rows["asks"],
        "ask",
        transfer_id=_add_handoffs_transfer(rows, agreement_id, handoff, acceptance),
        member_id=acceptance["recipient_id"],
        role="take",
        position=0,
        state="accepted",
        conditions=[],
        invited_at=_moment(receipt["signed_at"]),
        answer_by=_moment(acceptance["expires_at"]),
        request_id=acceptance["request_id"],
        request_digest=acceptance["request_digest"],
        receipt=receipt,
    )


def _add_handoffs_transfer(rows: NewRows, agreement_id: str, handoff: Row, shown: Row) -> str:
    """Add a handoff's transfer. `shown` has the fields of an acceptance that describe the task."""
    return _add(
        rows["transfers"],
        "tr",
        agreement_id=agreement_id,
        position=0,
        handoff_id=handoff["id"],
        task_id=shown["task_id"],
        task_version=shown["task_version"] or 0,
        from_id=shown["original_owner_id"],
        whole_series=bool(handoff["terms"]["repeat"]),
        title=shown["title"],
        start=_moment(shown["start"]),
        minutes=shown["minutes"],
        reschedules=False,
    )


def _move_plans(rows: NewRows, digests: dict[str, str], handoff_ids: set[str]) -> None:
    plan_asks = _grouped(_read("plan_asks"), "plan_id")
    for plan in _read("plans"):
        if plan["approved_at"] is None:
            continue
        agreement_id = _add(
            rows["agreements"],
            "agr",
            household_id=plan["household_id"],
            kind="plan",
            author_id=plan["author_id"],
            proposal_id=plan["proposal_id"],
            subject_id=plan["id"],
            state=PLAN_STATES.get(plan["state"], plan["state"]),
        )
        entries = {entry["task_id"]: entry for entry in plan["content"]["entries"]}
        unanswered = "invited" if plan["state"] == "asking" else "released"
        for ask in plan_asks[plan["id"]]:
            entry = entries[ask["task_id"]]
            transfer_id = _add(
                rows["transfers"],
                "tr",
                agreement_id=agreement_id,
                position=ask["position"],
                handoff_id=ask["id"] if ask["id"] in handoff_ids else None,
                task_id=ask["task_id"],
                task_version=entry["version"],
                from_id=entry["before"]["owner_id"] if entry["before"] else plan["author_id"],
                whole_series=False,
                title=entry["title"],
                start=_moment(entry["after"]["start"]),
                minutes=entry["after"]["minutes"],
                reschedules=True,
            )
            rows["asks"].append(
                {
                    "id": ask["id"],
                    "transfer_id": transfer_id,
                    "member_id": ask["member_id"],
                    "role": "take",
                    "position": 0,
                    "state": unanswered if ask["state"] == "asked" else ask["state"],
                    "conditions": [],
                    "invited_at": plan["approved_at"],
                    "answer_by": plan["expires_at"],
                    "request_id": ask["id"],
                    "request_digest": digests[plan["proposal_id"]],
                    "receipt": ask["receipt"],
                }
            )


def _move_jobs(rows: NewRows) -> None:
    """Give every open ask the engine's two jobs, at the times that its old ones had."""
    plan_of = {row["id"]: row["plan_id"] for row in _read("plan_asks")}
    waiting: dict[str, list[str]] = defaultdict(list)
    for ask in rows["asks"]:
        if ask["state"] == "invited" and ask["id"] in plan_of:
            waiting[plan_of[ask["id"]]].append(ask["id"])

    jobs = _table("jobs")
    for job in _read("jobs"):
        payload = job["payload"]
        name = payload["timer"] if job["kind"] == "timer" else job["kind"]
        values = payload.get("values", payload)
        if name in ("answer_due", "invitation_reminder"):
            ask_ids = [values["invitation_id"]]
        elif name in ("plan_expires", "plan_reminder"):
            ask_ids = [
                id for id in waiting[values["plan_id"]] if values.get("ask_id") in (None, id)
            ]
        else:
            continue
        op.execute(jobs.delete().filter_by(id=job.pop("id")))
        for ask_id in ask_ids:
            ours = {"household_id": payload["household_id"]}
            if name.endswith("_reminder"):
                reminder = ours | {"timer": "ask_reminder", "values": {"ask_id": ask_id}}
                new = {"kind": "timer", "key": f"nudge:{ask_id}", "payload": reminder}
            else:
                due = ours | {"ask_id": ask_id}
                new = {"kind": "answer_due", "key": f"answer:{ask_id}", "payload": due}
            op.execute(jobs.insert().values(job | new))


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)


def _read(name: str, columns: str = "") -> list[Row]:
    """Return a table's rows by ID, with the columns named, or else all of them."""
    table = _table(name)
    wanted = [table.c[column] for column in columns.split()] or list(table.c)
    found = op.get_bind().execute(sa.select(*wanted).order_by(table.c.id))
    return [dict(row) for row in found.mappings()]


def _grouped(rows: list[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _add(rows: list[Row], prefix: str, **columns: Any) -> str:
    """Add a row with a new ID, and return that ID."""
    new_id = f"{prefix}_{secrets.token_hex(8)}"
    rows.append({"id": new_id, **columns})
    return new_id


def _moment(text: str | None) -> datetime | None:
    """Return an ISO time as a column keeps it: in UTC, with no zone."""
    return datetime.fromisoformat(text).astimezone(UTC).replace(tzinfo=None) if text else None

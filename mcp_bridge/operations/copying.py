"""Copies rows between SQLite and PostgreSQL, where both have this release's schema."""

from typing import Any

from sqlalchemy import JSON, Connection, Integer, MetaData, Select, Table, event, func, select

from mcp_bridge.personal.backends import SCHEMA
from mcp_bridge.personal.tables import PersonalBase

AT_A_TIME = 2000

_IN_PERSONAL_SCHEMA: dict[str, Any] = {"schema_translate_map": {None: SCHEMA}}


def coordinator_tables(sqlite: Connection) -> list[Table]:
    """As the database has them, parents first: a table that no list names cannot be left out."""
    metadata = MetaData()

    @event.listens_for(metadata, "column_reflect")
    def make_portable(_: object, __: object, column: dict[str, Any]) -> None:
        is_json = isinstance(column["type"], JSON)
        column["type"] = JSON(none_as_null=True) if is_json else column["type"].as_generic()

    metadata.reflect(sqlite)
    return [table for table in metadata.sorted_tables if table.name != "alembic_version"]


def copy_coordinator(source: Connection, target: Connection) -> None:
    to_sqlite = target.dialect.name == "sqlite"
    tables = coordinator_tables(target if to_sqlite else source)
    for table in reversed(tables):
        target.execute(table.delete())  # A migration may have put a row there.
    for table in tables:
        _copy(source, select(table), target, table)
        if not to_sqlite:
            _resume_numbering(target, table)


def copy_personal(member_id: str, source: Connection, target: Connection) -> None:
    for table in PersonalBase.metadata.sorted_tables:
        rows = select(table).filter_by(member_id=member_id)
        _copy(source, rows, target, table, personal=True)


def _copy(
    source: Connection,
    rows: Select[Any],
    target: Connection,
    table: Table,
    *,
    personal: bool = False,
) -> None:
    def options(connection: Connection) -> dict[str, Any]:
        return _IN_PERSONAL_SCHEMA if personal and connection.dialect.name != "sqlite" else {}

    streamed = options(source) if personal else {"yield_per": AT_A_TIME}
    for batch in source.execute(rows, execution_options=streamed).mappings().partitions(AT_A_TIME):
        values = [dict(row) for row in batch]
        target.execute(table.insert(), values, execution_options=options(target))


def _resume_numbering(postgresql: Connection, table: Table) -> None:
    """Rows that bring their own numbers do not move a sequence on."""
    for column in table.primary_key:
        if isinstance(column.type, Integer):
            sequence = func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            postgresql.execute(select(func.setval(sequence, func.max(column))))

"""Copies rows between SQLite and PostgreSQL, where both have this release's schema."""

from typing import Any, TypeVar

from sqlalchemy import JSON, Connection, Executable, Integer, MetaData, Table, event, func, select

from mcp_bridge.personal.backends import SCHEMA
from mcp_bridge.personal.tables import PersonalBase

AT_A_TIME = 2000

Statement = TypeVar("Statement", bound=Executable)


def _reflect_tables(sqlite: Connection) -> list[Table]:
    """Return the tables, parents first. They are read from the database, so none is missed."""
    metadata = MetaData()

    @event.listens_for(metadata, "column_reflect")
    def make_portable(_: object, __: object, column: dict[str, Any]) -> None:
        is_json = isinstance(column["type"], JSON)
        column["type"] = JSON(none_as_null=True) if is_json else column["type"].as_generic()

    metadata.reflect(sqlite)
    return [table for table in metadata.sorted_tables if table.name != "alembic_version"]


def copy_coordinator(source: Connection, target: Connection) -> None:
    """Replace the rows of every table but the personal ones."""
    to_sqlite = target.dialect.name == "sqlite"
    tables = _reflect_tables(target if to_sqlite else source)
    for table in reversed(tables):
        target.execute(table.delete())  # A migration may have put a row there.
    for table in tables:
        rows = select(table).execution_options(yield_per=AT_A_TIME)
        _copy_rows(source, rows, target, table.insert())
        if not to_sqlite:
            _advance_sequence(target, table)


def copy_personal(member_id: str, source: Connection, target: Connection) -> None:
    for table in PersonalBase.metadata.sorted_tables:
        rows = in_personal_schema(source, select(table).filter_by(member_id=member_id))
        _copy_rows(source, rows, target, in_personal_schema(target, table.insert()))


def in_personal_schema(connection: Connection, statement: Statement) -> Statement:
    """Point a statement at the personal tables, which have their own schema on PostgreSQL."""
    if connection.dialect.name == "sqlite":
        return statement
    return statement.execution_options(schema_translate_map={None: SCHEMA})


def _copy_rows(
    source: Connection, rows: Executable, target: Connection, insert: Executable
) -> None:
    for batch in source.execute(rows).mappings().partitions(AT_A_TIME):
        target.execute(insert, [dict(row) for row in batch])


def _advance_sequence(postgresql: Connection, table: Table) -> None:
    """Move the table's sequence past the copied IDs, since inserting them does not."""
    for column in table.primary_key:
        if isinstance(column.type, Integer):
            sequence = func.pg_get_serial_sequence(f'"{table.name}"', column.name)
            postgresql.execute(select(func.setval(sequence, func.max(column))))

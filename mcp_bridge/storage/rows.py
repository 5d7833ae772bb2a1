"""Writes for rows that nothing reads back, at a fraction of what the ORM's bookkeeping costs."""

from functools import cache
from typing import Any

from sqlalchemy import Insert, insert
from sqlalchemy.orm import Session

from mcp_bridge.storage.base import Base


def append(session: Session, model: type[Base], **columns: Any) -> None:
    session.connection().execute(_insert(model), columns)


@cache
def _insert(model: type[Base]) -> Insert:
    return insert(Base.metadata.tables[model.__tablename__])

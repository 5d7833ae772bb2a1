"""Engines, transactions and migrations, the same on SQLite and PostgreSQL."""

from mcp_bridge.storage.base import Base, Serial, TextWithoutNul, UtcDateTime, new_id
from mcp_bridge.storage.database import Database

__all__ = ["Base", "Database", "Serial", "TextWithoutNul", "UtcDateTime", "new_id"]

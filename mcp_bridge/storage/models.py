from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from mcp_bridge.storage.base import Base


class Fact(Base):
    """One named value about the installation as a whole."""

    __tablename__ = "facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class RateWindow(Base):
    __tablename__ = "rate_windows"

    name: Mapped[str] = mapped_column(primary_key=True)
    used: Mapped[int]
    ends_at: Mapped[datetime]

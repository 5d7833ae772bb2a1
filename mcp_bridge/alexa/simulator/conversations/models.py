from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from mcp_bridge.storage import Base, Serial, TextWithoutNul


class StoredTurn(Base):
    """One sentence and its answer. A conversation's newest turn holds its dialog state."""

    __tablename__ = "simulator_turns"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    member_id: Mapped[str] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    assistant_id: Mapped[str]
    assistant_name: Mapped[str]
    conversation: Mapped[str]
    at: Mapped[datetime] = mapped_column(index=True)  # real time
    text: Mapped[str] = mapped_column(TextWithoutNul)
    intent: Mapped[str | None]
    speech: Mapped[str]
    ended: Mapped[bool]
    calls: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    state: Mapped[dict[str, Any]]
    exchange: Mapped[dict[str, Any] | None]  # the result that `ask dialog` fetches

    @property
    def tools(self) -> list[str]:
        return [call["name"] for call in self.calls]

    @property
    def asks_to_confirm(self) -> bool:
        if "permission_token" in self.state:
            return True
        return (self.state.get("question") or {}).get("type") == "Dialog.ConfirmIntent"


class StoredReminders(Base):
    """What Amazon would hold for a member's simulated Echo: the permission, and its reminders."""

    __tablename__ = "simulator_reminders"

    member_id: Mapped[str] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
    )
    state: Mapped[dict[str, Any]]

"""The results of the tools for notes."""

from datetime import datetime

from pydantic import BaseModel, Field

from mcp_bridge.contract.common import Result


class NoteView(BaseModel):
    id: str
    text: str = Field(description="Its author's own words. Quote them, and infer nothing.")
    author: str
    at: datetime
    corrected_at: datetime | None
    about: list[str]
    task_id: str | None
    task: str | None
    pinned: bool
    may_remove: bool


class NoteList(Result):
    notes: list[NoteView]
    next_cursor: str | None


class NoteDraft(Result):
    proposal_id: str


class NoteReaders(Result):
    given: bool = Field(description="False if the member has not agreed to notes about them.")
    readers: list[str]
    on_hold: bool


class Visit(BaseModel):
    """A task that was reported done for another adult, or by a paid helper."""

    task_id: str
    title: str
    by: str
    reported_by: str
    reported_at: datetime

    @property
    def claim(self) -> str:
        """Return whose word it is that the task was done, as a sentence with no full stop."""
        if self.reported_by == self.by:
            return f"{self.by} reported “{self.title}” done"
        return f"{self.reported_by} said that {self.by} had done “{self.title}”"


class News(Result):
    visits: list[Visit]
    notes: list[NoteView] = Field(description="Oldest first.")
    has_more: bool

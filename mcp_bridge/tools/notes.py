"""Tools for the family's notes. None can agree to notes about anybody."""

from typing import Annotated

from pydantic import Field

from mcp_bridge.contract.common import Result
from mcp_bridge.contract.notes import News, NoteDraft, NoteList, NoteReaders
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import emergency
from mcp_bridge.household.members import MOST_MEMBERS
from mcp_bridge.household.notes import consents, news, reading, writing
from mcp_bridge.tools.arguments import Id, TaskId
from mcp_bridge.tools.toolbox import Toolbox, ToolContext

Names = Annotated[list[str], Field(max_length=MOST_MEMBERS)]


def propose_note(
    call: ToolContext,
    text: Annotated[str, Field(description="The member's exact words. 2,000 characters.")],
    about: Annotated[
        str | Names | None, Field(description="Whom it is about, beside anyone whom it names.")
    ] = None,
    task_id: TaskId | None = None,
    corrects: Annotated[Id | None, Field(description="The member's own note to replace.")] = None,
) -> NoteDraft:
    """Draft a note for the household. Nobody sees it yet: call request_approval next.

    One about an adult who has not agreed is refused as no_consent. Tell the member so, and offer
    to send their words with propose_notify to those in `message_instead_to`.
    """
    names = [about] if isinstance(about, str) else about or []

    def draft(act: Act) -> NoteDraft:
        emergency.refuse_cry(act, text)
        if corrects is None:
            return writing.draft(act, text, names, task_id)
        old = reading.get(act, corrects)
        same_task = task_id or reading.view(act, old).task_id
        return writing.draft(act, text, names or old.about.split(), same_task, old)

    return call.change(draft)


def list_notes(
    call: ToolContext,
    search: Annotated[str | None, Field(description="Words that must all be in it.")] = None,
    about: Annotated[str | None, Field(description="A member's name.")] = None,
    task_id: TaskId | None = None,
    pinned: bool = False,
    cursor: Id | None = None,
) -> NoteList:
    """The notes that the member may read, newest first, 20 at a time."""
    with call.reading() as act:
        return reading.page(
            act, search=search, about=about, task_id=task_id, pinned=pinned, cursor=cursor
        )


def pin_note(call: ToolContext, note_id: Id, pinned: bool = True) -> Result:
    """Keep a note at the top for all who may read it, or stop doing so."""
    return call.change(lambda act: writing.pin(act, note_id, pinned))


def remove_note(call: ToolContext, note_id: Id) -> Result:
    """Erase a note for good. The history keeps who removed it, and not its words."""
    return call.change(lambda act: writing.remove(act, note_id))


def get_news(call: ToolContext) -> News:
    """Other people's visits and notes since the member last looked. Then call mark_news_seen."""
    with call.reading() as act:
        return news.since_last_look(act)


def mark_news_seen(
    call: ToolContext,
    note_id: Annotated[Id | None, Field(description="The last note that they were given.")] = None,
) -> Result:
    """Record that the member has been given what get_news returned. Nobody else learns of it."""
    return call.change(lambda act: news.mark_seen(act, note_id))


def get_note_readers(call: ToolContext) -> NoteReaders:
    """Who may keep and read notes about the member. Only they can add anyone, on the page."""
    with call.reading() as act:
        return consents.own(act)


def end_notes(call: ToolContext, people: Names | None = None) -> Result:
    """Stop `people` reading notes about the member. With none, erase all those notes for good."""
    return call.change(
        lambda act: consents.end(act) if people is None else consents.drop_readers(act, people)
    )


def register(tools: Toolbox) -> None:
    for tool in (list_notes, get_news, get_note_readers):
        tools.reads(tool)
    for change in (propose_note, pin_note, mark_news_seen):
        tools.writes(change)
    tools.writes(remove_note, destructive=True)
    tools.writes(end_notes, destructive=True)

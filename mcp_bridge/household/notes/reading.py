"""Lists and searches the notes that the actor may read, a page at a time."""

from sqlalchemy import ColumnElement, Select, or_, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted
from mcp_bridge.contract.notes import NoteList, NoteView
from mcp_bridge.household import members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role, Task
from mcp_bridge.household.notes import audience, subjects
from mcp_bridge.household.notes.models import Note
from mcp_bridge.household.tasks import records
from mcp_bridge.language.names import fold
from mcp_bridge.language.patterns import word_set

PAGE_LENGTH = 20
SEARCH_LIMIT = 200
KEPT_FROM_THE_MODEL = "Notes about other adults are not shown to an AI model."
_SMALL_WORDS = word_set("a an the my our her his their s of to for and is are where what")


def readable(act: Act) -> Select[Note]:
    return select(Note).where(audience.visible(act))


def get(act: Act, note_id: str) -> Note:
    if note := act.session.scalar(readable(act).where(Note.id == note_id)):
        return note
    raise Refusal("not_found", "I can't find that note. It may have been removed.")


def page(
    act: Act,
    *,
    search: str | None = None,
    about: str | None = None,
    task_id: str | None = None,
    pinned: bool = False,
    cursor: str | None = None,
) -> NoteList:
    """Return the newest notes that fit. `cursor` is the ID of the last one on the page before."""
    rows = readable(act).where(*_holding(act, search))
    if about:
        rows = rows.where(audience.is_about(members.find(act, about).id))
    if task_id:
        task = records.get(act, task_id)
        same = Task.series_id == task.series_id if task.series_id else Task.id == task.id
        rows = rows.where(Note.task_id.in_(select(Task.id).where(same)))
    if pinned:
        rows = rows.filter_by(pinned=True)
    if cursor:
        rows = rows.where(Note.position < get(act, cursor).position)
    found = act.session.scalars(rows.order_by(Note.position.desc()).limit(PAGE_LENGTH + 1)).all()
    notes = [view(act, note) for note in found[:PAGE_LENGTH]]
    sentence = f"I found {counted(len(notes), 'note') if notes else 'no notes'} that you may read."
    return NoteList(
        sentence=f"{sentence} {KEPT_FROM_THE_MODEL}" if audience.is_the_model(act) else sentence,
        notes=notes,
        next_cursor=notes[-1].id if found[PAGE_LENGTH:] else None,
    )


def view(act: Act, note: Note) -> NoteView:
    me = act.me
    task = note.task if note.task and records.can_see(me, note.task) else None
    return NoteView(
        id=note.id,
        text=note.text,
        author=act.members[note.author_id].name,
        at=note.at.astimezone(me.zone),
        corrected_at=note.corrected_at.astimezone(me.zone) if note.corrected_at else None,
        about=[act.members[member_id].name for member_id in note.about.split()],
        task_id=task.id if task else None,
        task=task.title if task else None,
        pinned=note.pinned,
        may_remove=me.role == Role.ORGANISER or me.id in (note.author_id, *note.about.split()),
    )


def _holding(act: Act, search: str | None) -> list[ColumnElement[bool]]:
    """Return a condition for each word. A member's name also finds the notes about them."""
    asked = text.optional_line(search, "search", SEARCH_LIMIT) or ""
    words = [word for word in asked.split() if fold(word) not in _SMALL_WORDS] or asked.split()
    conditions = []
    for word in words:
        stem = fold(word).removesuffix("s") or fold(word)
        # A word is found by its beginning, unless its script may have no spaces.
        as_written = Note.searchable.contains(f" {stem}" if stem.isascii() else stem)
        named = (audience.is_about(each.id) for each in subjects.named_in(act, word))
        conditions.append(or_(as_written if stem else _has_symbol(word), *named))
    return conditions


def _has_symbol(symbol: str) -> ColumnElement[bool]:
    return Note.text.contains(symbol, autoescape=True)

"""Exports and erases the notes that a member wrote, or that are about them."""

from typing import Any

from sqlalchemy import or_

from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member
from mcp_bridge.household.notes import audience, consents, reading, writing
from mcp_bridge.household.notes.models import Note


def export(act: Act) -> dict[str, Any]:
    """Return the notes by or about the actor that they may read, and their choice of readers."""
    own = or_(Note.author_id == act.me.id, audience.is_about(act.me.id))
    notes = act.session.scalars(reading.readable(act).where(own).order_by(Note.position))
    return {
        "notes": [reading.view(act, note).model_dump(exclude={"may_remove"}) for note in notes],
        "note_readers": consents.own(act).readers,
    }


def forget(act: Act, leaver: Member) -> None:
    """Erase the notes about a leaver and, if they deleted their own account, those they wrote.

    A family that removes a carer keeps what the carer wrote for them.
    """
    consents.erase_notes_about(act, leaver)
    if act.actor.member_id == leaver.id:
        writing.erase(act, Note.author_id == leaver.id)

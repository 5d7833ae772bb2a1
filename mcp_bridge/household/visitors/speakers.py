"""Remembers, between sessions, that somebody else has introduced themselves to a member's Echo.

A spoken name proves nothing, so it only ever stops the Echo acting for the member.
"""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.helping import AtTheEcho
from mcp_bridge.household import history, members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member
from mcp_bridge.household.visitors.models import Speakers

VISIT_LASTS = timedelta(hours=1)
MOST_VOICES = 20


def view(act: Act) -> AtTheEcho:
    key = (act.me.id, act.actor.assistant_id)
    known = act.session.get(Speakers, key) if act.actor.channel == "voice" else None
    if known is None:
        return AtTheEcho()
    is_visiting = known.visitor_until is not None and act.now < known.visitor_until
    turned_away = known.turned_away_at is not None and act.now < known.turned_away_at + VISIT_LASTS
    visitor = known.visitor if is_visiting else None
    return AtTheEcho(visitor=visitor, voices=known.voices, turned_away=turned_away)


def note(act: Act, visitor: str | None, voice: str | None) -> Result:
    """Note that a visitor is speaking or, with none, that the member is."""
    known = _of_this_echo(act)
    known.visitor = text.optional_line(visitor, "visitor's name", members.NAME_LIMIT)
    known.visitor_until = act.now + VISIT_LASTS if known.visitor else None
    # The member may be the one who says "this is Elena", so their voice stays theirs.
    if voice and not (known.visitor and voice in known.voices):
        known.voices = dict([*known.voices.items(), (voice, not known.visitor)][-MOST_VOICES:])
    sentence = f"{act.me.name}'s Echo was told that {known.visitor or act.me.name} is speaking."
    history.record(act, "speaker_noted", sentence)
    return Result(sentence=sentence)


def note_turned_away(act: Act) -> Result:
    _of_this_echo(act).turned_away_at = act.now
    sentence = "A check-in was not recorded, because a visitor was using the Echo."
    history.record(act, "turned_away", sentence)
    return Result(sentence=sentence)


def visit_ends(act: Act, member: Member) -> datetime | None:
    """Return when the latest visit to the member's Echo lapses, or lapsed."""
    latest = select(func.max(Speakers.visitor_until)).where(Speakers.member_id == member.id)
    return act.session.scalar(latest)


def last_turned_away(act: Act, member: Member) -> datetime | None:
    latest = select(func.max(Speakers.turned_away_at)).where(Speakers.member_id == member.id)
    return act.session.scalar(latest)


def _of_this_echo(act: Act) -> Speakers:
    if act.actor.channel != "voice":
        raise Refusal("voice_only", "Only an Echo can say who is speaking to it.")
    key = {"member_id": act.me.id, "assistant_id": act.actor.assistant_id}
    known = act.session.get(Speakers, key) or Speakers(**key, voices={})
    act.session.add(known)
    return known

"""Keeps a visitor from being taken for the member whose Echo this is.

A name or a voice profile only ever stops the skill from acting. It never makes it act for another.
"""

from dataclasses import replace
from typing import Any

from mcp_bridge.contract.common import Result
from mcp_bridge.language import saving
from mcp_bridge.language.introductions import SOMEBODY_ELSE
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill import routing
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.turn import Turn

AS_YOURSELF = (
    "To speak as yourself, link your own voice profile in the Alexa app, or use Talk on your own "
    "phone."
)
# Whoever says these gets the same answer, with no wait for the server.
_FOR_ANYBODY = (
    *(Kind.EMERGENCY, Kind.CONCERN, Kind.STOP, Kind.CANCEL, Kind.NO, Kind.THANKS, Kind.HELP),
    *(Kind.UNKNOWN, Kind.UNSURE, Kind.TOO_LONG),
)
# The answers to these hold nothing private.
_FOR_VISITORS = (Kind.AGENDA, Kind.VISITS, Kind.WHO_HAS, Kind.TIME_NOW, Kind.WHO_AM_I)


def is_a_visitor(turn: Turn) -> bool:
    known = turn.memory.at_the_echo
    return bool(known.visitor) or known.voices.get(turn.memory.voice) is False


def is_the_member(turn: Turn) -> bool:
    """Return True unless the speaker is a visitor, or has a voice that the skill has not met."""
    voice, known = turn.memory.voice, turn.memory.at_the_echo
    return not is_a_visitor(turn) and (not voice or voice in known.voices)


def answer(turn: Turn, meaning: Meaning, dialog: routing.Dialog) -> Reply:
    """Run `dialog` for the member. Anybody else can record nothing, and hear nothing private."""
    name, meaning = meaning.introduced_as, replace(meaning, introduced_as=None)
    if meaning.kind in (Kind.EMERGENCY, Kind.CONCERN) or (
        meaning.kind in _FOR_ANYBODY and not name
    ):
        return dialog(turn, meaning)
    me = turn.me  # This reads the household, and so who is at the Echo, if the session has not.
    if name == me and not is_the_member(turn):
        return _welcome_back(turn, meaning, dialog)
    if name and name != me:
        _note(turn, name)
    if is_the_member(turn):
        return dialog(turn, meaning)
    if meaning.kind in _FOR_VISITORS:
        reply = dialog(turn, replace(meaning, postponed=""))
        return say(reply.text) if reply.confirmation else reply
    if is_a_visitor(turn):
        return _turn_away(
            turn,
            is_a_check_in=meaning.kind is Kind.CHECK_IN and not name,
            is_hello=meaning.kind is Kind.HELLO,
        )
    if meaning.kind is Kind.CHECK_IN:  # The question may get no answer.
        turn.write("note_speaker", Result, turned_away=True)
    return confirm(
        "I haven't met this voice before, and I'll remember your answer.",
        question=f"Is that {me}?",
        yes=routing.later(_carry_on, saved=saving.to_json(meaning)),
        no=routing.just_say("Okay, I haven't done that."),
    ).or_instead(routing.later(_meet_visitor))


def _welcome_back(turn: Turn, meaning: Meaning, dialog: routing.Dialog) -> Reply:
    was_turned_away = turn.memory.at_the_echo.turned_away
    _note(turn, None)
    if was_turned_away and meaning.kind is Kind.HELLO:
        return confirm(
            f"Hello, {turn.me}. I took a check-in for a visitor's, and didn't keep it.",
            question="Shall I check you in now?",
            yes=routing.call_tool("check_in"),
            no=routing.just_say("Okay, I haven't checked you in."),
        )
    return dialog(turn, meaning)


def _turn_away(turn: Turn, *, is_a_check_in: bool = False, is_hello: bool = True) -> Reply:
    """Say whose Echo this is. There is no yes or no here, which a visitor might answer by habit."""
    me, visitor = turn.me, turn.memory.at_the_echo.visitor or SOMEBODY_ELSE
    if is_a_check_in:
        turn.write("note_speaker", Result, turned_away=True)
    outcome = (
        "I'll record nothing and read nothing private"
        if is_hello
        else "nothing was recorded or read out"
    )
    has_account = any(each.name == visitor and each.can_be_asked for each in turn.outline.members)
    how = (
        AS_YOURSELF
        if has_account or visitor == SOMEBODY_ELSE
        else "To pass something on, please ring the family."
    )
    return say(
        f"I'm acting as {me}, not {visitor}, so {outcome}.",
        how,
        f"If you are {me}, say: this is {me}.",
    )


def _note(turn: Turn, visitor: str | None) -> None:
    memory, known = turn.memory, turn.memory.at_the_echo
    turn.write("note_speaker", Result, visitor=visitor, voice=memory.voice or None)
    voices = known.voices | ({memory.voice: not visitor} if memory.voice else {})
    memory.at_the_echo = known.model_copy(update={"visitor": visitor, "voices": voices})
    if visitor:  # Nothing that the member left half said is the visitor's to finish.
        memory.postponed, memory.saved_meaning, memory.subject = "", None, None


@routing.step
def _carry_on(turn: Turn, *, saved: dict[str, Any]) -> Reply:
    _note(turn, None)
    meaning = saving.from_json(saved) or Meaning(Kind.HELLO)
    reply = routing.answer(turn, meaning)
    return replace(reply, meaning=reply.meaning or meaning)


@routing.step
def _meet_visitor(turn: Turn) -> Reply:
    _note(turn, SOMEBODY_ELSE)
    return _turn_away(turn)

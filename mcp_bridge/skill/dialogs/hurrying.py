"""Hurrying a request that has no answer: a reminder, or asking the next person now."""

from dataclasses import replace

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.handoffs import Asked, HandoffView
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.skill.finding import pick
from mcp_bridge.skill.lists import upcoming
from mcp_bridge.skill.missing import ask_for_missing
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.routing import answer, call_tool, on
from mcp_bridge.skill.speech.tasks import title_and_repeat, title_and_time
from mcp_bridge.skill.turn import Turn

NOTHING_WAITS = "I can't find a request of yours like that which is waiting for an answer."


@on(Kind.NUDGE)
def nudge(turn: Turn, meaning: Meaning) -> Reply:
    person = meaning.about
    unanswered = [each for each in _sent(turn) if _silent(each, person)]
    if handoff := pick(turn, meaning, unanswered):
        return confirm(
            f"Remind {listed(_silent(handoff, person))} of your request, "
            f"{title_and_repeat(handoff, turn.now)}.",
            yes=call_tool("send_nudge", person=person, handoff_id=handoff.id),
        )
    theirs = [task for task in upcoming(turn) if task.owner == person != turn.me]
    if meaning.title and (task := pick(turn, meaning, theirs)):
        words = f"A reminder about {title_and_time(task, turn.now)}."
        message = answer(turn, Meaning(Kind.TELL, people=(task.owner,), text=words))
        return message.with_opening(f"That is already {person}'s, so this goes as a message.")
    if meaning.title or not person:
        return say(NOTHING_WAITS)
    # A plan, an offer or a swap may be waiting for them. The tool says so if nothing is.
    return confirm(
        f"Remind {person} of anything of yours that is waiting for an answer.",
        yes=call_tool("send_nudge", person=person),
    )


@on(Kind.ASK_NOW)
def ask_now(turn: Turn, meaning: Meaning) -> Reply:
    person = meaning.about
    sent = _sent(turn)
    has_a_line = any(_in_line(each, person) for each in sent)
    handoff = pick(turn, meaning, sent, lambda each: bool(_in_line(each, person)) == has_a_line)
    if handoff is None and person and not meaning.title:
        return ask_for_missing(
            turn, replace(meaning, kind=Kind.ASK, people=(person,), about=None), Need.TITLE
        )
    if handoff is None:
        return say(NOTHING_WAITS)
    person = person or next(iter(_in_line(handoff, None)), None)
    if person is None:
        return say("Nobody else is in line. To add someone, say ask, their name, and now.")
    others = [name for name in _silent(handoff, None) if name != person]
    return confirm(
        f"Ask {person} now about {title_and_repeat(handoff, turn.now)}.",
        f"{listed(others)} can still accept." if others else "",
        yes=call_tool("ask_next_now", handoff_id=handoff.id, person=person),
    )


def _sent(turn: Turn) -> list[HandoffView]:
    """Return the speaker's approved requests that nobody has accepted."""
    return [
        handoff
        for handoff in turn.household.handoffs
        if handoff.asker == turn.me
        and ("edit" in handoff.actions or _silent(handoff, None))
        and any(each.state is not Asked.NOT_YET for each in handoff.candidates)
    ]


def _silent(handoff: HandoffView, person: str | None) -> list[str]:
    silent = (c for c in handoff.candidates if c.can_accept and c.state is not Asked.DECLINED)
    return [each.name for each in silent if person in (None, each.name)]


def _in_line(handoff: HandoffView, person: str | None) -> list[str]:
    waiting = (each for each in handoff.candidates if each.state is Asked.NOT_YET)
    return [each.name for each in waiting if person in (None, each.name)]

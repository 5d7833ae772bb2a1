"""Reads the speaker's messages aloud, and brings up those that can reach them no other way."""

from dataclasses import replace
from itertools import accumulate

from mcp_bridge.common.wording import counted
from mcp_bridge.contract.care import MessageList, ReceivedMessage
from mcp_bridge.contract.common import Result
from mcp_bridge.skill.replies import ITEMS_AT_ONCE, Reply, confirm, listing, say
from mcp_bridge.skill.routing import just_say, later, step
from mcp_bridge.skill.speech.phrases import exactly, moment
from mcp_bridge.skill.ssml import MOST_BYTES, size
from mcp_bridge.skill.turn import Turn

MOST_REPLAYED = 6
KEPT = "Okay. When you're ready, say: read my messages."


@step
def read_out(turn: Turn, *, author: str | None, goes_on: bool = False) -> Reply:
    """Read the oldest few new messages and offer the rest. With none, go over the latest again."""
    turn.memory.unheard, turn.memory.has_brought_up_unheard = 0, True
    inbox, whose = turn.read("list_messages", MessageList), f" from {author}" if author else ""
    theirs = [each for each in (*inbox.messages, *inbox.news) if author in (None, each.author)]
    new = sorted((each for each in reversed(theirs) if each.new), key=lambda each: each.at)
    if not new:
        opening = f"You have no {'new ' if theirs else ''}messages{whose}."
        earlier = [_spoken(turn, each, inbox) for each in theirs[:MOST_REPLAYED]]
        return listing(f"{opening} The latest was this." if earlier else opening, earlier)
    said = _hear(turn, new, inbox)
    opening = "" if goes_on else f"You have {counted(len(new), 'new message')}{whose}."
    if len(said) == len(new):
        return say(opening, *said)
    return _offer(author, "Do you want to hear more?", opening, *said)


def bring_up_unheard(turn: Turn, reply: Reply) -> Reply:
    """Add the speaker's news to the session's first finished answer, and offer their messages."""
    if not turn.memory.unheard or not reply.is_finished:
        return reply
    turn.memory.unheard, turn.memory.has_brought_up_unheard = 0, True
    inbox = turn.read("list_messages", MessageList)
    news = _hear(turn, inbox.news[::-1], inbox, room=MOST_BYTES // 2 - size(reply.text))
    reply = reply.with_closing(" ".join(news))
    left = len(inbox.news) - len(news) + sum(each.new for each in inbox.messages)
    if not left:
        return reply
    question = f"Shall I read your new message{'s' if left > 1 else ''}?"
    return replace(_offer(None, question, reply.text), meaning=reply.meaning)


def _offer(author: str | None, question: str, *said: str) -> Reply:
    yes = later(read_out, author=author, goes_on=True)
    return confirm(*said, question=question, yes=yes, no=just_say(KEPT))


def _hear(
    turn: Turn, new: list[ReceivedMessage], inbox: MessageList, room: int | None = None
) -> list[str]:
    """Return the first few that fit in one reply, and record only those as heard."""
    said = [_spoken(turn, each, inbox) for each in new[:ITEMS_AT_ONCE]]
    fitting = sum(total <= (room or MOST_BYTES // 2) for total in accumulate(map(size, said)))
    count = fitting or int(room is None)
    if count:
        turn.write("mark_heard", Result, ids=[each.id for each in new[:count]])
    return said[:count]


def _spoken(turn: Turn, message: ReceivedMessage, inbox: MessageList) -> str:
    when = moment(message.at, turn.now)
    if message in inbox.news:
        return f"News from {when.removeprefix('on ')}: {message.text}"
    return f"From {message.author}, {when}: {exactly(message.text)}"

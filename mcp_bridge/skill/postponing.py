"""The second of two requests in one breath. It waits its turn, and is never dropped unsaid."""

from dataclasses import replace

from mcp_bridge.language.intents import FREE_SPEECH, SENTENCE
from mcp_bridge.skill.conversation import begin
from mcp_bridge.skill.memory import Heard
from mcp_bridge.skill.replies import Reply, confirm, later
from mcp_bridge.skill.routing import step
from mcp_bridge.skill.speech import conversation as words
from mcp_bridge.skill.turn import Turn
from mcp_bridge.skill.understanding import understand


def with_the_postponed(turn: Turn, reply: Reply) -> Reply:
    """Brings it up as soon as a reply leaves nothing else open."""
    said = turn.memory.postponed
    if not said or reply.confirmation or reply.need or reply.more:
        return reply
    turn.memory.postponed = ""
    if not reply.question:
        return replace(reply, text=f"{reply.text} {words.left_undone(said)}")
    text = f"{reply.text} {words.you_also_said(said)}".strip()
    offer = confirm(text, words.GO_ON_TO_THAT, yes=later(take_up, said=said))
    return replace(offer, meaning=reply.meaning, page=reply.page)


@step
def take_up(turn: Turn, *, said: str) -> Reply:
    # The whole sentence was listened to for distress when it was said.
    heard = Heard(name=FREE_SPEECH, slots={SENTENCE: said})
    return begin(turn, understand(turn, heard, None, reassured=True))

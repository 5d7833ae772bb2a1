"""Rewrites any reply for a speaker who cannot reach a page, so that no dialog has to think of it.

What would have waited for their approval is said not to have gone, and they are offered a sentence
that asks somebody to ring. Every other mention of the page is left out.
"""

import re
from dataclasses import replace

from mcp_bridge.skill import ready_sentences
from mcp_bridge.skill.bridge import ToolCall
from mcp_bridge.skill.replies import Reply, farewell
from mcp_bridge.skill.speech.phrases import joined
from mcp_bridge.skill.turn import Turn

NOT_SENT = "I haven't sent that. By voice, I can send only words that you approved beforehand."
ONLY_SO_FAR = "That is as far as I can go by voice, so the rest has not been sent."
NOT_BY_VOICE = "That can't be done by voice alone, but one of the family can help."

_QUOTED = re.compile("“[^”]*”")
_SENTENCE = re.compile(r"\S.*?(?:[.?!](?=\s|$)|$)", re.DOTALL)
_SENDS_TO_THE_PAGE = re.compile(
    # Our own pages' names have capitals, unlike "the sports page" in a task's title.
    r"\b(?:your(?: [\w-]+){0,2}|(?:the|its|this|that)(?: task's|(?-i: [A-Z]\w+){0,2})) page\b"
    r"|\bFamily Relay website\b|\bpress _"
    r"|\b(?:until you do|you approve|your approval|accept or decline|one tap|sign in there)\b"
    r"|\bfollow the link\b",
    re.IGNORECASE,
)
_REWORDED = {
    " unless you approve it on your page": "",
    "To approve on your page:": "This has not been sent:",
}


def offer_a_call(turn: Turn, reply: Reply) -> Reply:
    """Replace a reply that waits for an approval which the speaker could never give."""
    if turn.memory.has_page:
        return reply
    if reply.confirmation and reply.confirmation.draft:
        is_dictated = any(map(_drafts_own_words, turn.calls))
        if is_dictated or _SENDS_TO_THE_PAGE.search(reply.question):
            return _in_its_place(turn, reply, NOT_SENT)
    text = without_pages(reply.text)
    if not (reply.confirmation or reply.need or reply.more):
        if any(call.awaits_approval for call in turn.calls):
            return _in_its_place(turn, reply, text, ONLY_SO_FAR if text else NOT_SENT)
        if reply.page and text != reply.text:
            return _in_its_place(turn, reply, text, NOT_BY_VOICE)
    return reply


def reworded(turn: Turn, reply: Reply) -> Reply:
    if turn.memory.has_page:
        return reply
    return replace(
        reply,
        text=without_pages(reply.text) or (reply.text and NOT_BY_VOICE),
        question=reply.question and (without_pages(reply.question) or "Shall I go ahead?"),
        more=tuple(filter(None, map(without_pages, reply.more))),
        page=None,
    )


def without_pages(text: str) -> str:
    """Leave out each sentence that sends the listener to a page. Quoted words do not count."""
    for old, new in _REWORDED.items():
        text = text.replace(old, new)
    masked = _QUOTED.sub(_blanked, text)
    kept = (each for each in _SENTENCE.finditer(masked) if not _SENDS_TO_THE_PAGE.search(each[0]))
    return joined(*(text[each.start() : each.end()] for each in kept))


def _blanked(quotation: re.Match[str]) -> str:
    """Return as many blanks, with a full stop last if the quotation ends a sentence."""
    ends_a_sentence = quotation[0].rstrip("”’")[-1] in ".?!"
    return "_" * (len(quotation[0]) - 1) + ("." if ends_a_sentence else "_")


def _drafts_own_words(call: ToolCall) -> bool:
    return call.name in ("propose_notify", "create_handoff") and not call.result.get("standing")


def _in_its_place(turn: Turn, reply: Reply, *said: str) -> Reply:
    meaning = reply.meaning or turn.previous
    people = meaning.people if meaning else ()
    if sentence := ready_sentences.asking_for_a_call(turn, people):
        offer = ready_sentences.offer(sentence, people, *said, "I can send this instead.")
        return replace(offer, meaning=reply.meaning)
    others = [each for each in turn.outline.members if each.name != turn.me and each.can_be_asked]
    others.sort(key=lambda member: member.role != "organiser")
    name = next(iter((*people, *(each.name for each in others))), None)
    # The session ends, because Alexa takes "call Dana" only once the skill stops listening.
    return farewell(*said, f"To talk instead, say “Alexa, call {name}”." if name else "")

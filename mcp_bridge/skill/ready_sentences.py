"""Offers a sentence that the speaker approved beforehand, when they say something near it.

Only its ID goes to the server, so nothing that was dictated can travel this way.
"""

from collections.abc import Sequence

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import ReadySentence, SentenceSent
from mcp_bridge.language.distress import distress
from mcp_bridge.language.meaning import Kind, Meaning, Need, Stock
from mcp_bridge.language.nearness import Nearness, lists_more, nearness, shared_words
from mcp_bridge.skill import routing
from mcp_bridge.skill.replies import DialogStep, Reply, confirm, say
from mcp_bridge.skill.routing import just_say, later, step
from mcp_bridge.skill.speech.phrases import quoted_message
from mcp_bridge.skill.turn import Turn

RING_ME = "ring me"
NOT_SENT = "Okay, I haven't sent anything."
ONLY_A_PART = "That was only part of what you asked for. Nobody has been asked for the rest."

# The fixed sentences name their author, so these are what the author would say for them.
_SAID_FOR = {"to_ask": "I have something to ask", "ring_me": RING_ME}
# These are answered as usual, even if a sentence with the same words was approved.
_NEVER = (Kind.CHECK_IN, Kind.EMERGENCY, Kind.CONCERN, Kind.YES, Kind.NO, Kind.STOP, Kind.CANCEL)


def recognise(turn: Turn, meaning: Meaning) -> Meaning:
    """Read an approved sentence as a message, if it was not understood or only sounded uneasy."""
    if meaning.kind not in (Kind.UNKNOWN, Kind.CONCERN) or turn.has_offered_help:
        return meaning
    approved = [each.text for each in turn.by_voice.sentences]
    if meaning.kind is Kind.UNKNOWN:
        is_theirs = any(nearness(turn.said, each) is Nearness.SAME for each in approved)
    else:
        is_theirs = any(shared_words(turn.said, each) == 1 for each in approved)
    if is_theirs and not distress(turn.said):
        return Meaning(Kind.TELL, text=turn.said, need=Need.PERSON)
    return meaning


def offer_if_near(turn: Turn, meaning: Meaning) -> Reply | None:
    """Offer the nearest approved sentence. If they said more than that, a no goes on to it."""
    if meaning.kind in _NEVER or meaning.unknown_name:
        return None
    fits = [
        (near, shared_words(turn.said, _words(each)), each)
        for each in turn.by_voice.sentences
        if set(meaning.people) <= set(each.recipients) and (near := _nearness(turn, meaning, each))
    ]
    if not fits:
        return None
    near, _, nearest = max(fits, key=lambda fit: fit[:2])
    if nearest.kind == "ring_me" and meaning.kind is Kind.TELL and meaning.people:
        return None  # The dialog for messages sends this one.
    is_all = near is Nearness.SAME and meaning.kind in (Kind.TELL, Kind.ASK) and not meaning.when
    goes_on = not is_all and meaning.kind is not Kind.UNKNOWN
    is_a_part = nearest.kind == "own_request" and lists_more(
        meaning.title or turn.said, nearest.text
    )
    return offer(
        nearest,
        meaning.people,
        "" if is_all else "I can send words that you approved beforehand.",
        otherwise=later(_go_on) if goes_on else None,
        is_a_part=is_a_part,
    )


def offer(
    sentence: ReadySentence,
    people: Sequence[str],
    *opening: str,
    otherwise: DialogStep | None = None,
    is_a_part: bool = False,
) -> Reply:
    """Read a sentence back exactly, for those of `people` whom it names, or else for them all.

    `is_a_part` says that the speaker asked for other things too, which the sentence leaves out.
    """
    left_out = [name for name in people if name not in sentence.recipients]
    names = [name for name in people if name in sentence.recipients] or sentence.recipients
    asks = sentence.kind == "own_request"
    reply = confirm(
        *opening,
        f"You haven't approved it for {listed(left_out, 'or')}." if left_out else "",
        f"{'Ask' if asks else 'To'} {listed(names)}: {quoted_message(sentence.text)}",
        question="Shall I send it?",
        yes=later(_send, sentence_id=sentence.id, names=names, is_a_part=is_a_part),
        no=just_say(NOT_SENT),
    )
    return reply.or_instead(otherwise)


def asking_for_a_call(turn: Turn, people: Sequence[str]) -> ReadySentence | None:
    """Return the best approved sentence with which to ask one of `people`, or anyone, to ring."""
    calls = [
        each
        for each in turn.outline.by_voice.sentences
        if each.kind in _SAID_FOR
        or (each.kind == "own_sentence" and nearness(RING_ME, each.text) is Nearness.SAME)
    ]
    return max(
        calls,
        key=lambda each: (bool({*people} & {*each.recipients}), each.kind == "to_ask"),
        default=None,
    )


def or_a_call(turn: Turn, *said: str, people: Sequence[str] = ()) -> Reply:
    """Say what could not be done. A speaker with no page is then offered a call for the rest."""
    sentence = None if turn.memory.has_page else asking_for_a_call(turn, people)
    if sentence is None:
        return say(*said)
    reached = [name for name in people if name in sentence.recipients]
    return offer(sentence, reached, *said, "I can ask for a call.")


def _words(sentence: ReadySentence) -> str:
    return _SAID_FOR.get(sentence.kind, sentence.text)


def _nearness(turn: Turn, meaning: Meaning, sentence: ReadySentence) -> Nearness:
    approved = _words(sentence)
    if meaning.kind is Kind.TELL:
        said = RING_ME if meaning.stock is Stock.RING_ME else meaning.text
    elif meaning.kind is Kind.ASK:
        said = meaning.title
    elif meaning.kind is Kind.LATE and meaning.about in (None, turn.me) and not meaning.on:
        said = "I'm late"
    elif meaning.kind is Kind.UNKNOWN:
        said = turn.said
    else:  # "Has someone got milk?" is a question, however near its words are.
        return Nearness(shared_words(turn.said, approved) == 1)
    near = nearness(said, approved)
    is_news = meaning.kind is Kind.TELL and sentence.kind == "own_request"
    return Nearness.FAR if is_news and near is not Nearness.SAME else near


@step
def _send(turn: Turn, *, sentence_id: str, names: list[str], is_a_part: bool = False) -> Reply:
    sent = turn.write("send_sentence", SentenceSent, sentence_id=sentence_id, recipients=names)
    turn.memory.subject = sent.id
    if not is_a_part:
        return say(sent.sentence)
    return or_a_call(turn, sent.sentence, ONLY_A_PART, people=names)


@step
def _go_on(turn: Turn) -> Reply:
    return routing.answer(turn, turn.previous) if turn.previous else say(NOT_SENT)

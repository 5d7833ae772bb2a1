"""A member's messages, for reading aloud. Heard means only that an Echo has said the words."""

import re
from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import capitalised, counted
from mcp_bridge.contract.care import MessageList, ReceivedMessage
from mcp_bridge.contract.common import Result
from mcp_bridge.delivery import spoken
from mcp_bridge.delivery.models import Message
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import disclosures
from mcp_bridge.household.care.models import Disclosure
from mcp_bridge.household.timers import timer

MOST_LISTED = 50
# A message that went by email has probably been read there, so it stops counting as new.
NEW_FOR = timedelta(days=3)
OUR_NAME = "Family Relay"
# `status` says these itself, for as long as they are true.
_IN_THE_STATUS = ("care_nudge", "care_on_hold", "care_unlinked")
_WARNING = "heads-up:"
_GREETING = re.compile(r"^Hello .*,$")


def list_messages(act: Act) -> MessageList:
    """Return what people have sent the actor, and the news that only an Echo can give them."""
    received = disclosures.addressed_to(act, act.me.id, MOST_LISTED)
    messages = [_from_a_person(act, each) for each in reversed(received)]
    news = [_from_us(act, each) for each in reversed(_news(act, received))]
    new = sum(each.new for each in messages) + len(news)
    sentence = f"You have {counted(new, 'new message') if new else 'no new messages'}."
    return MessageList(sentence=sentence, messages=messages, news=news)


def count_new(act: Act) -> int:
    return sum(_is_new(act, each) for each in disclosures.addressed_to(act, act.me.id, MOST_LISTED))


def count_held(act: Act) -> int:
    """Return how many messages can reach the actor in no other way than by being heard."""
    return 0 if act.me.email else len(_held(act))


def mark_heard(act: Act, ids: Collection[str]) -> Result:
    """Record that these of the actor's messages were read aloud. Unknown IDs are ignored."""
    if act.actor.channel != "voice":
        raise Refusal("voice_only", "Only an Echo can say that a message was heard.")
    held = {each.id: each for each in _held(act)}
    for told in disclosures.addressed_to(act, act.me.id, MOST_LISTED):
        if told.about in ids and told.heard_at is None:
            told.heard_at = act.now
            if told.message and told.message.id in held:
                spoken.mark_heard(told.message, act.now)
            notices.call_off(act, _unheard_key(told))
            line = f"{act.me.name}'s Echo read out {act.members[told.author_id].name}'s message."
            history.record(act, "heard", line, about=told.about, readers=[told.author_id])
    for message_id in held.keys() & ids:
        spoken.mark_heard(held[message_id], act.now)
    return Result(sentence="To hear your messages again, say: read my messages.")


@timer(disclosures.UNHEARD_TIMER)
def _tell_sender(act: Act, about: str, recipient_id: str) -> None:
    rows = select(Disclosure).filter_by(about=about, recipient_id=recipient_id, withdrawn=False)
    told = act.session.scalar(rows)
    if told and spoken.is_waiting(told.message):
        author, key = act.members[told.author_id], _unheard_key(told)
        notices.tell(act, author, "care_unheard", path="/check-ins", about=key, told=told)


def _unheard_key(told: Disclosure) -> str:
    return f"unheard:{told.about}:{told.recipient_id}"


def _held(act: Act) -> list[Message]:
    return [
        each
        for each in spoken.unheard(act.session, act.me.id, act.now)
        if each.template not in _IN_THE_STATUS and not each.about.startswith(_WARNING)
    ]


def _news(act: Act, received: list[Disclosure]) -> list[Message]:
    """Return the held messages that are not already among those `received` from people."""
    listed = {each.message_id for each in received}
    return [each for each in _held(act) if each.id not in listed][:MOST_LISTED]


def _is_new(act: Act, told: Disclosure) -> bool:
    has_gone = told.message is None or told.message.state == "sent"
    return told.heard_at is None and not (has_gone and act.now - told.at > NEW_FOR)


def _from_a_person(act: Act, told: Disclosure) -> ReceivedMessage:
    author = act.members[told.author_id]
    is_kept_back = told.saying in disclosures.WRITTEN and not disclosures.may_quote(act, author)
    return ReceivedMessage(
        id=told.about,
        author=author.name,
        text=f"{author.name} has not let an AI model read this." if is_kept_back else told.text,
        at=told.at.astimezone(act.me.zone),
        new=_is_new(act, told),
    )


def _from_us(act: Act, message: Message) -> ReceivedMessage:
    """Return a mail as plain sentences. A body that begins with a list needs its subject first."""
    lines = message.body.splitlines()
    if not message.body or message.body[0].isspace():
        lines.insert(0, message.subject)
    said: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if said and said[-1].endswith(":") and "“" not in line:
            line = f"“{line}”"  # A title follows, which must not be taken for our own words.
        if not _GREETING.match(line):
            said.append(capitalised(line) + ("" if line.rstrip("”")[-1:] in ".?!:" else "."))
    return ReceivedMessage(
        id=message.id,
        author=OUR_NAME,
        text=" ".join(said),
        at=message.created_at.astimezone(act.me.zone),
        new=True,
    )

"""Finds the messages that may travel together, and words them as one letter.

Each message keeps its own deliveries, so it can still be cancelled alone and has its own state.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from urllib.parse import urldefrag

from sqlalchemy import and_, bindparam, or_, select
from sqlalchemy.orm import Session, aliased

from mcp_bridge.delivery import quiet
from mcp_bridge.delivery.channels import Letter
from mcp_bridge.delivery.models import Delivery, Message

MOST_IN_A_LETTER = 100
_BETWEEN_SECTIONS = "\n\n* * *\n\n"

_leader, _its_message = aliased(Delivery), aliased(Message)
_TOGETHER = (
    select(Delivery.id)
    .join(Message, Message.id == Delivery.message_id)
    .join(_its_message, _its_message.recipient_id == Message.recipient_id)
    .join(_leader, _leader.message_id == _its_message.id)
    .where(
        _leader.id == bindparam("leader"),
        _its_message.bundle.is_not(None),
        Message.bundle.is_not(None),
        Delivery.state == "queued",
        Delivery.kind == _leader.kind,
        Delivery.email.is_not_distinct_from(_leader.email),
        Delivery.destination_id.is_not_distinct_from(_leader.destination_id),
        or_(
            Message.bundle == _its_message.bundle,
            and_(Delivery.reason == quiet.WAITING, _leader.reason == quiet.WAITING),
            Delivery.leader_id == _leader.id,
        ),
    )
    .order_by(Message.number)
    .with_for_update(of=Message)
)


def lock_companions(session: Session, delivery_id: int) -> list[int]:
    """Return the other deliveries to the same address that are in its bundle, or were held with it.

    Their messages and its own are locked oldest first, so of two workers one takes them all.
    """
    found = session.scalars(_TOGETHER, {"leader": delivery_id})
    return [each for each in found if each != delivery_id]


def merge(letters: Sequence[Letter]) -> Letter:
    """Return one letter that says all that these do, with anything urgent first."""
    if len(letters) == 1:
        return letters[0]
    ordered = sorted(letters, key=lambda letter: not letter.urgent)
    alike: dict[str, list[Letter]] = {}
    for letter in ordered:
        alike.setdefault(letter.subject.partition(": ")[0], []).append(letter)
    # The links to several cards on one page become one link to that page.
    pages = {urldefrag(letter.link or "").url for letter in letters}
    sections = [_section(group, with_links=len(pages) > 1) for group in alike.values()]
    if len(sections) > 1:
        headings = map(_subject, alike.values())
        sections = [f"{head}\n\n{text}" for head, text in zip(headings, sections, strict=True)]
    # The ID follows the contents. An app hides a repeated ID, and must not hide news with it.
    ids = "".join(sorted(letter.id for letter in letters))
    return replace(
        ordered[0],
        id=f"msg_{hashlib.sha256(ids.encode()).hexdigest()[:24]}",
        subject=_subject(ordered),
        body=_BETWEEN_SECTIONS.join(sections),
        link=ordered[0].link if len(pages) > 1 else pages.pop() or None,
        seconds_left=lambda: max(letter.seconds_left() for letter in letters),
    )


def _subject(letters: Sequence[Letter]) -> str:
    return letters[0].subject + (f" (and {len(letters) - 1} more)" if letters[1:] else "")


def _section(letters: Sequence[Letter], *, with_links: bool) -> str:
    """Join letters of one sort. Paragraphs with which they all open or close are written once."""
    bodies = [
        [*letter.body.split("\n\n"), *([letter.link] if with_links and letter.link else [])]
        for letter in letters
    ]
    # Each keeps at least a paragraph of its own, so that two that read the same still show as two.
    opening = _common_start([body[:-1] for body in bodies])
    bodies = [body[len(opening) :] for body in bodies]
    closing = _common_start([body[:0:-1] for body in bodies])[::-1]
    own = [paragraph for body in bodies for paragraph in body[: len(body) - len(closing)]]
    return "\n\n".join([*opening, *own, *closing])


def _common_start(bodies: Sequence[Sequence[str]]) -> list[str]:
    side_by_side = zip(*bodies, strict=False)
    return [each[0] for each in takewhile(lambda each: len(set(each)) == 1, side_by_side)]

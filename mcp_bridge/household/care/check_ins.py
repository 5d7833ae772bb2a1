"""A check-in is private. A standing approval may say that there was one, never its words."""

import re
from datetime import datetime

from sqlalchemy import select

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import CheckInResult
from mcp_bridge.household import history, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    alerts,
    disclosures,
    emergency,
    routines,
    sharing_warnings,
    standing,
)
from mcp_bridge.household.care.models import CheckIn, Saying
from mcp_bridge.language.distress import distress
from mcp_bridge.storage import new_id

WORDS_LIMIT = 500

_IN_CONFIDENCE = re.compile(
    r"\b(?:(?:don['’]?t|do not|never|not to|no need to)(?: \w+){0,2} "
    r"(?:tell|share|mention|say|know|worry)"
    r"|keep (?:it|this|that)\b|between (?:us|you and me|ourselves)|secret|private|in confidence)",
    re.IGNORECASE,
)


def check_in(act: Act, words: str | None, *, guidance_seen: bool = False) -> CheckInResult:
    """Record a check-in. What reads as a cry for help is refused, unless `guidance_seen`."""
    if not guidance_seen:
        emergency.refuse_cry(act, words or "")
    words = text.optional_line(words, "check-in", WORDS_LIMIT)
    entry = CheckIn(
        id=new_id("chk"),
        author_id=act.me.id,
        at=act.now,
        words=words,
        confidential=bool(words and _IN_CONFIDENCE.search(words)),
    )
    act.session.add(entry)
    history.record(act, "checked_in", f"{act.me.name} checked in.", about=entry.id)

    # Those who were alerted have just heard it; one mail each is enough.
    relieved = alerts.close_by_check_in(act)
    aware = {each.recipient_id for each in relieved if each.message}
    rest = [p.id for p in standing.recipients(act, act.me, Saying.CHECKED_IN) if p.id not in aware]
    shared = standing.use(act, act.me, Saying.CHECKED_IN, about=entry.id, to=rest) if rest else []
    told = disclosures.names_in_state(relieved + shared, "queued")

    said = ["You're checked in."]
    if routines.counts_for_yesterday(act):
        said.append("At this hour that counts for yesterday, so check in again later today.")
    worried = [] if act.actor.helped_by else list(disclosures.worried(act, act.me).values())
    if told:
        said.append(f"I'm letting {listed(told)} know that you have.")
        said.append("Your words stay private." if words else "")
    elif not worried:
        said.append("It's private: nobody has been told.")
    if worried:
        names = listed(worried)
        said.append(f"Earlier I tried to let {names} know that you might need help.")
        said.append(
            f"A check-in doesn't take that back. If you're fine, say: tell {names} I'm all right."
        )
    else:
        said.append(standing.announce_first_use(act, Saying.CHECKED_IN))
    said += [*sharing_warnings.until_fixed(act), *sharing_warnings.say_once(act)]
    if words and distress(words):
        said.append(f"If you need help now, call {emergency.number(act)}.")
    return CheckInResult(
        id=entry.id,
        at=act.now.astimezone(act.me.zone),
        words=words,
        told=told,
        sentence=" ".join(filter(None, said)),
    )


def own(act: Act, *, since: datetime | None = None, limit: int | None = None) -> list[CheckIn]:
    """Return the actor's check-ins, newest first. No function reads anybody else's words."""
    rows = select(CheckIn).filter_by(author_id=act.me.id).order_by(CheckIn.number.desc())
    return list(
        act.session.scalars((rows.where(CheckIn.at >= since) if since else rows).limit(limit))
    )


def made_today(act: Act) -> CheckIn | None:
    """Return the actor's last check-in, if it was today on their own clock."""
    midnight = routines.midnight(act.me, routines.today(act, act.me))
    return next(iter(own(act, since=midnight, limit=1)), None)

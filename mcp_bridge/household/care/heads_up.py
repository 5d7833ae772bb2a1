"""News for a member about their own sharing, such as a contact who can no longer be counted on.

They may have no email, so besides being mailed it is kept for their Echo to say and their Today
page to show.
"""

from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select

from mcp_bridge.common.wording import listed
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care.models import HeadsUp
from mcp_bridge.household.models import Member
from mcp_bridge.storage import signals

KEPT_FOR = timedelta(days=30)
SAID_AT_ONCE = 2


def give(act: Act, member: Member, template: str, *, topic: str, **values: Any) -> None:
    """Mail `template`, and keep its first paragraph. It replaces earlier news on `topic`."""
    if not member.has_account:
        return
    take_back(act, member, topic)
    notices.tell(act, member, template, path="/sharing", about=_about(member, topic), **values)
    _, body = notices.render(template, reader=member, **values)
    sentence = body.partition("\n\n")[0]
    act.session.add(HeadsUp(member_id=member.id, topic=topic, sentence=sentence, at=act.now))
    signals.publish(act.session, history.reader_topic(member.id))


def how_to(act: Act, member: Member, action: str) -> str:
    """Return how a member can do something, such as "renew it", that only their page can do."""
    if member.email:
        return f"{action} on your Family Relay page, under What I share"
    organisers = [each.name for each in members.organisers(act) if each is not member]
    return (
        f"ask {listed(organisers, 'or') or 'somebody'} to {action} with you on your page, "
        "using a sign-in link from whoever runs Family Relay"
    )


def take_back(act: Act, member: Member, topic: str) -> None:
    """Drop news that is no longer true, and its mail if that has not gone."""
    act.session.execute(delete(HeadsUp).filter_by(member_id=member.id, topic=topic))
    outbox.cancel(act.session, _about(member, topic))


def unheard(act: Act) -> list[HeadsUp]:
    """Return the actor's, oldest first."""
    rows = select(HeadsUp).filter_by(member_id=act.me.id).order_by(HeadsUp.at, HeadsUp.topic)
    return list(act.session.scalars(rows))


def say_once(act: Act) -> list[str]:
    """Return the oldest few for an assistant to say, and forget them. The page shows its own."""
    news = [] if act.actor.channel == "page" else unheard(act)[:SAID_AT_ONCE]
    for each in news:
        act.session.delete(each)
    return [each.sentence for each in news]


def dismiss(act: Act, topic: str) -> None:
    act.session.execute(delete(HeadsUp).filter_by(member_id=act.me.id, topic=topic))


def _about(member: Member, topic: str) -> str:
    return f"heads-up:{member.id}:{topic}"

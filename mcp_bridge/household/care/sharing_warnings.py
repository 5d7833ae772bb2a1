"""Warns a member when an alert that they count on would reach somebody late, or not at all.

The member may have no email. So besides being mailed, a warning is kept for their Echo to say and
their Today page to show.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select

from mcp_bridge.common import wording
from mcp_bridge.common.wording import listed
from mcp_bridge.delivery import destinations, outbox, spoken
from mcp_bridge.delivery.models import CHIME
from mcp_bridge.delivery.spoken import ASSISTANTS
from mcp_bridge.household import history, members, notices, set_up_help
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, disclosures, standing
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import Saying, SharingWarning, StandingApproval
from mcp_bridge.household.models import Member
from mcp_bridge.storage import signals

KEPT_FOR = timedelta(days=30)
SAID_AT_ONCE = 2


def warn(act: Act, member: Member, template: str, *, topic: str, **values: Any) -> None:
    """Mail `template`, and keep its first paragraph, in place of any warning on `topic`."""
    take_back(act, member, topic)
    about = _about(member, topic)
    if notices.tell(act, member, template, path="/sharing", about=about, **values):
        _, body = notices.render(template, reader=member, **values)
        first = body.partition("\n\n")[0]
        act.session.add(
            SharingWarning(member_id=member.id, topic=topic, sentence=first, at=act.now)
        )
        signals.publish(act.session, history.reader_topic(member.id))


def take_back(act: Act, member: Member, topic: str) -> None:
    """Drop a warning that is no longer true, and its mail if that has not gone."""
    act.session.execute(delete(SharingWarning).filter_by(member_id=member.id, topic=topic))
    outbox.cancel(act.session, _about(member, topic))


def dismiss(act: Act, topic: str) -> None:
    act.session.execute(delete(SharingWarning).filter_by(member_id=act.me.id, topic=topic))


def unheard(act: Act) -> list[SharingWarning]:
    """Return the warnings that the actor has neither heard nor dismissed, oldest first."""
    rows = select(SharingWarning).filter_by(member_id=act.me.id)
    return list(act.session.scalars(rows.order_by(SharingWarning.at, SharingWarning.topic)))


def say_once(act: Act) -> list[str]:
    """Return the oldest few for an assistant to say, and forget them. The page shows its own."""
    oldest = [] if act.actor.channel == "page" else unheard(act)[:SAID_AT_ONCE]
    for each in oldest:
        act.session.delete(each)
    return [each.sentence for each in oldest]


def until_fixed(act: Act) -> list[str]:
    """Return the warnings that the actor hears again and again, until the cause is put right."""
    said = []
    if standing.is_on_hold(act, act.me):
        said.append(
            "Family Relay was restored from a backup, so what you share, alerts included, is on "
            f"hold until you confirm it. Please {how_to(act, act.me, 'do that')}."
        )
    approval = standing.in_force(act, act.me, Saying.HELP)
    if approval and is_unlinked(act, approval):
        said.append(
            "Nobody would be told if you asked your Echo for help, because the assistant that you "
            f"chose for that is no longer linked. Please {how_to(act, act.me, 'choose another')}."
        )
    return said


def how_to(act: Act, member: Member, action: str) -> str:
    """Return how a member can do something, such as "renew it", that only their page can do."""
    if member.email:
        return f"{action} on your Family Relay page, under What I share"
    if helper := set_up_help.reopener(act, member):
        return (
            f"ask {helper.name} to {action} with you. "
            "When you are together, say: give me a set-up code"
        )
    organisers = [each.name for each in members.organisers(act) if each is not member]
    return (
        f"ask {listed(organisers, 'or') or 'somebody'} to {action} with you, "
        "using a sign-in link from whoever runs Family Relay"
    )


def gaps(act: Act, people: Iterable[Reader], saying: Saying) -> list[str]:
    """Return a sentence for each of `people` whom `saying` would reach late, or not at all."""
    return [gap for person in people if (gap := _gap(act, person, saying))]


def _gap(act: Act, person: Reader, saying: Saying) -> str | None:
    if not disclosures.wants(act, person, saying):
        return f"This is not sent to {person.name}, who turned these off."
    if spoken.is_only_way(act.session, person.id, person.email):
        unlit = "" if spoken.has_light(act.session, person.id) else " No light will show it."
        return f"{person.name} has only an Echo, and hears this on next using Family Relay.{unlit}"
    working = {each.kind for each in destinations.of(act.session, person.id) if not each.stopped}
    if not person.email and not working - {CHIME}:
        return f"{person.name} has no email address or phone here, so this cannot be sent to them."
    if destinations.failing(act.session, person.id):
        return f"One of the ways of reaching {person.name} is failing."
    if saying in disclosures.ALERTS and (hours := _held_hours(act, person)):
        return f"{person.name} holds alerts {hours}, so one sent then would wait."
    return None


@contextmanager
def watching_choices(act: Act, person: Reader) -> Iterator[None]:
    """Warn whoever counts on `person` if the choices saved in this block stop or hold alerts."""
    before = disclosures.wants(act, person, Saying.HELP), _held_hours(act, person)
    yield
    wanted, hours = disclosures.wants(act, person, Saying.HELP), _held_hours(act, person)
    if (wanted, hours) == before or not (wanted or before[0]):
        return
    for author in counting_on(act, person.id):
        if not wanted:
            warn(act, author, "care_alerts_off", topic=person.id, name=person.name)
        elif hours:
            warn(act, author, "care_alerts_held", topic=person.id, name=person.name, hours=hours)
        else:
            take_back(act, author, person.id)


def drop_recipient(act: Act, author: Member, person_id: str, name: str, why: str) -> None:
    """Take someone off `author`'s approvals, and say so. `why` reads like "unsubscribed"."""
    ended = []
    for approval in standing.all_of(act, author):
        standing.narrow(act, approval, [person_id])
        if not approval.recipient_ids:
            ended.append(standing.wording_of(approval).occasion)
    how = how_to(act, author, "choose somebody else")
    warn(act, author, "care_lost", topic=person_id, name=name, why=why, ended=ended, how=how)


def counting_on(act: Act, person_id: str) -> list[Member]:
    """Return the members who have named this person for alerts."""
    return [
        author
        for author in members.present(act)
        if any(
            each.saying in disclosures.ALERTS for each in standing.naming(act, author, person_id)
        )
    ]


def is_unlinked(act: Act, approval: StandingApproval) -> bool:
    """Return True if an approval for cries for help has lost an assistant, and has no Echo left."""
    if approval.saying != Saying.HELP:
        return False
    named = select(ASSISTANTS.c.channel).where(ASSISTANTS.c.id.in_(approval.assistant_ids))
    left = act.session.scalars(named.filter_by(on_hold=False)).all()
    return len(left) < len(approval.assistant_ids) and "voice" not in left


def warn_of_unlinking(act: Act, author: Member, assistant_id: str) -> None:
    """Tell `author` and those named for their cries for help, if those went by this assistant."""
    approval = standing.in_force(act, author, Saying.HELP)
    if not (approval and assistant_id in approval.assistant_ids and is_unlinked(act, approval)):
        return
    if any(each.saying == Saying.UNLINKED for each in disclosures.on_subject(act, approval.id)):
        return
    people, event = standing.named_in(act, approval), standing.awaited_event(approval, author)
    words = f"You will not be told if {event}, until an Echo is linked and chosen again."
    disclosures.tell(act, author, people, Saying.UNLINKED, words, about=approval.id)
    told, how = address_book.names(people), how_to(act, author, "choose it")
    notices.tell(
        act, author, "care_unlinked", path="/sharing", about=approval.id, told=told, how=how
    )


def _held_hours(act: Act, person: Reader) -> str | None:
    chosen = destinations.preferences(act.session, person.id)
    if not (chosen.holds_alerts and chosen.quiet_hours):
        return None
    start, end = map(wording.clock, chosen.quiet_hours)
    return f"from {start} to {end}, their time"


def _about(member: Member, topic: str) -> str:
    return f"heads-up:{member.id}:{topic}"

"""Whether the people whom a member counts on would really get an alert, and saying so if not."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mcp_bridge.accounts import tokens
from mcp_bridge.common import wording
from mcp_bridge.delivery import destinations, quiet
from mcp_bridge.delivery.models import CHIME
from mcp_bridge.household import members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import circle, heads_up, standing, telling
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import Saying, StandingApproval
from mcp_bridge.household.models import Member


def gaps(act: Act, people: Iterable[Person], saying: Saying) -> list[str]:
    """Return a sentence for each of `people` whom this would reach late, or not at all."""
    return [gap for person in people if (gap := _gap(act, person, saying))]


def _gap(act: Act, person: Person, saying: Saying) -> str | None:
    if not telling.wants(act, person, saying):
        return f"This is not sent to {person.name}, who turned these off."
    working = {each.kind for each in destinations.of(act.session, person.id) if not each.stopped}
    if not person.email and not working - {CHIME}:
        return f"{person.name} has no email address or phone here, so this cannot be sent to them."
    if destinations.failing(act.session, person.id):
        return f"One of the ways of reaching {person.name} is failing."
    if saying in telling.ALERTS and (hours := _held_hours(act, person)):
        return f"{person.name} holds alerts {hours}, so one sent then would wait."
    return None


@contextmanager
def warning_of_changes(act: Act, person: Person) -> Iterator[None]:
    """Tell whoever counts on `person` if the choices saved in this block stop or hold alerts."""
    before = telling.wants(act, person, Saying.HELP), _held_hours(act, person)
    yield
    wanted, hours = telling.wants(act, person, Saying.HELP), _held_hours(act, person)
    if (wanted, hours) == before or not (wanted or before[0]):
        return
    for author in _counting_on(act, person):
        if not wanted:
            heads_up.give(act, author, "care_alerts_off", topic=person.id, name=person.name)
        elif hours:
            values = {"name": person.name, "hours": hours}
            heads_up.give(act, author, "care_alerts_held", topic=person.id, **values)
        else:
            heads_up.take_back(act, author, person.id)


def lose(act: Act, author: Member, person_id: str, name: str, why: str) -> None:
    """Take someone off `author`'s approvals, and say so. `why` reads like "unsubscribed"."""
    ended = []
    for approval in standing.all_of(act, author):
        standing.narrow(act, approval, [person_id])
        if not approval.recipient_ids:
            ended.append(standing.OCCASIONS[Saying(approval.saying)])
    how = heads_up.how_to(act, author, "choose somebody else")
    heads_up.give(
        act, author, "care_lost", topic=person_id, name=name, why=why, ended=ended, how=how
    )


def warn_of_bounce(act: Act, person: Person) -> list[Member]:
    """Tell whoever counts on `person` for alerts that their email bounces. Return who that is."""
    relying = _counting_on(act, person)
    for author in relying:
        heads_up.give(act, author, "care_bounced", topic=f"bounce:{person.id}", name=person.name)
    return relying


def is_unlinked(act: Act, approval: StandingApproval) -> bool:
    """Return True if it is for cries for help, has lost an assistant, and names no linked Echo."""
    if approval.saying != Saying.HELP:
        return False
    theirs = tokens.assistants(act.session, approval.author_id)
    left = [each for each in theirs if each.id in approval.assistant_ids and not each.on_hold]
    return len(left) < len(approval.assistant_ids) and all(each.channel != "voice" for each in left)


def warn_of_unlinking(act: Act, author: Member, assistant_id: str) -> None:
    """Tell `author` and those named for their cries for help, if those went by this assistant."""
    approval = standing.in_force(act, author, Saying.HELP)
    if not (approval and assistant_id in approval.assistant_ids and is_unlinked(act, approval)):
        return
    if any(each.saying == Saying.UNLINKED for each in telling.on(act, approval.id)):
        return
    people = circle.reachable(act, author, approval.recipient_ids)
    event = standing.relied_on_for(approval, author)
    words = f"You will not be told if {event}, until an Echo is linked and chosen again."
    telling.tell(act, author, people, Saying.UNLINKED, words, about=approval.id)
    told, how = circle.names(people), heads_up.how_to(act, author, "choose it")
    notices.tell(
        act, author, "care_unlinked", path="/sharing", about=approval.id, told=told, how=how
    )


def _held_hours(act: Act, person: Person) -> str | None:
    hours = quiet.holding_alerts(act.session, [person.id]).get(person.id)
    if hours is None:
        return None
    start, end = map(wording.clock, hours)
    return f"from {start} to {end}, their time"


def _counting_on(act: Act, person: Person) -> list[Member]:
    return [
        author
        for author in members.present(act)
        if any(
            each.saying in telling.ALERTS and person.id in each.recipient_ids
            for each in standing.all_of(act, author)
        )
    ]

"""Standing approvals: fixed sentences, to named people, until a date.

An assistant can use one or end it. Only `granting`, on the page, makes or widens one.
"""

from collections.abc import Collection
from datetime import date, datetime, time

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.care import Stopped
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import circle, telling
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import Alert, Disclosure, Saying, StandingApproval
from mcp_bridge.household.models import Member
from mcp_bridge.storage import new_id

SENTENCES = {
    Saying.CHECKED_IN: "{name} has checked in.",
    Saying.MISSED: "There is no check-in yet from {name}.",
    Saying.ALL_RIGHT: "{name} says, “I'm all right.”",
    Saying.RING_ME: "{name} says, “Please ring me.”",
    Saying.HELP: "{name} asked Alexa for help.",
}
PURPOSES = {
    Saying.CHECKED_IN: "check-ins",
    Saying.MISSED: "missed check-ins",
    Saying.ALL_RIGHT: "saying you're all right",
    Saying.RING_ME: "asking for a call",
    Saying.HELP: "asking for help",
}
OCCASIONS = {  # Each follows "when you".
    Saying.CHECKED_IN: "check in",
    Saying.MISSED: "miss a check-in",
    Saying.ALL_RIGHT: "say you're all right",
    Saying.RING_ME: "ask for a call",
    Saying.HELP: "ask for help",
}
_RELIED_ON_FOR = {Saying.MISSED: "{name} does not check in", Saying.HELP: "{name} asks for help"}


def relied_on_for(approval: StandingApproval, author: Member) -> str | None:
    """Return what follows "you will be told if", where people take silence for good news."""
    event = _RELIED_ON_FOR.get(Saying(approval.saying))
    return event and event.format(name=author.name)


def sentence(author: Member, saying: Saying) -> str:
    return SENTENCES[saying].format(name=author.name)


def midnight(member: Member, day: date) -> datetime:
    return datetime.combine(day, time(), member.zone)


def today(act: Act, member: Member) -> date:
    return act.now.astimezone(member.zone).date()


def all_of(act: Act, author: Member) -> list[StandingApproval]:
    """Return those that have not reached their end date, including any that are on hold."""
    rows = select(StandingApproval).filter_by(author_id=author.id)
    current = rows.where(StandingApproval.ends_at > act.now).order_by(StandingApproval.saying)
    return list(act.session.scalars(current))


def get(act: Act, author: Member, saying: Saying) -> StandingApproval | None:
    return next((each for each in all_of(act, author) if each.saying == saying), None)


def in_force(act: Act, author: Member, saying: Saying) -> StandingApproval | None:
    approval = get(act, author, saying)
    return None if approval is None or approval.on_hold else approval


def recipients(act: Act, author: Member, saying: Saying) -> list[Person]:
    approval = in_force(act, author, saying)
    return circle.reachable(act, author, approval.recipient_ids) if approval else []


def usable(
    act: Act, author: Member, saying: Saying, to: Collection[str] = ()
) -> StandingApproval | None:
    """The approval, if it covers this actor, all of `to`, and one more use today.

    A cry for help has no daily limit.
    """
    approval = in_force(act, author, saying)
    if approval is None or not set(to) <= set(approval.recipient_ids):
        return None
    by_assistant = act.actor.channel not in ("page", "system")
    if by_assistant and act.actor.assistant_id not in approval.assistant_ids:
        return None
    if saying == Saying.HELP:
        return approval
    so_far = telling.told_since(act, author, midnight(author, today(act, author)))
    uses = {each.about for each in so_far if each.standing and each.saying == saying}
    return approval if len(uses) < approval.daily_limit else None


def use(
    act: Act, author: Member, saying: Saying, *, about: str, to: Collection[str] = ()
) -> list[Disclosure]:
    """Sends the fixed sentence, to `to` or else to all it names. Without cover, nothing goes."""
    approval = usable(act, author, saying, to)
    if approval is None:
        return []
    people = circle.reachable(act, author, to or approval.recipient_ids)
    approval.used = approval.used or bool(people)
    return telling.tell(act, author, people, saying, approval.sentence, about=about)


def announcement(act: Act, just_used: Saying) -> str:
    """Said once for each, so that nobody is surprised by an approval they have forgotten giving.

    One a turn: the one that was just used, or else one that had no moment of its own.
    """
    news = [each for each in all_of(act, act.me) if each.used and not each.announced]
    if not news or act.actor.channel == "page":
        return ""
    approval = next((each for each in news if each.saying == just_used), news[0])
    approval.announced = True
    names = circle.names(circle.reachable(act, act.me, approval.recipient_ids)) or ["them"]
    given = wording.day(approval.given_at.astimezone(act.me.zone))
    helped = f", with help from {approval.helped_by}" if approval.helped_by else ""
    return (
        f"On {given}{helped}, you asked me to tell {listed(names)} when you "
        f"{OCCASIONS[Saying(approval.saying)]}. I've now done that for the first time. "
        f"To end it, say: stop telling {names[0]} things."
    )


def stop_telling(act: Act, names: list[str]) -> Stopped:
    """Takes effect at once. With no names, it is everyone."""
    people = [circle.find(act, name) for name in names] or circle.of(act, act.me)
    ids = [person.id for person in people]
    cancelled = sum(telling.withdraw(act, act.me, each) for each in ids)
    approvals = [each for each in all_of(act, act.me) if set(ids) & set(each.recipient_ids)]
    warned = {name: None for approval in approvals for name in narrow(act, approval, ids)}
    who = listed(circle.names(people)) if names else "anyone"
    line = f"{act.me.name} stopped telling {who} things."
    history.record(act, "standing_ended", line)
    said = [f"Done. I won't tell {who} anything unless you approve it on your page."]
    if cancelled:
        said.append(f"I cancelled {counted(cancelled, 'message')} that had not gone yet.")
    if warned:
        said.append(f"{listed(warned)} will see only that alerts have ended.")
    return Stopped(sentence=" ".join(said), people=circle.names(people), cancelled=cancelled)


def end(act: Act, saying: Saying) -> None:
    if approval := get(act, act.me, saying):
        narrow(act, approval, approval.recipient_ids)
        line = f"{act.me.name} ended the standing approval for: {approval.sentence}"
        history.record(act, "standing_ended", line, about=approval.id)


def narrow(
    act: Act, approval: StandingApproval, leaving: Collection[str], why: Saying = Saying.ENDED
) -> list[str]:
    """Takes people off an approval, which ends with the last of them. Returns who is told so.

    Whoever relied on alerts is told, lest they take our silence for good news. While it is on hold
    they know already that none will come.
    """
    author = act.members[approval.author_id]
    gone = [each for each in approval.recipient_ids if each in leaving]
    approval.recipient_ids = [each for each in approval.recipient_ids if each not in gone]
    if not approval.recipient_ids:
        act.session.delete(approval)
    for each in gone:
        telling.withdraw(act, author, each, standing_only=Saying(approval.saying))
    alerted: set[str] = set()
    if approval.saying == Saying.MISSED:
        still_open = select(Alert).filter_by(author_id=author.id, closed_at=None)
        for alert in act.session.scalars(still_open):
            alerted.update(alert.recipient_ids)
            alert.recipient_ids = [each for each in alert.recipient_ids if each not in gone]
    event = relied_on_for(approval, author)
    if event is None or approval.on_hold:
        return []
    for each in gone:
        outbox.cancel(act.session, approval.id, each)  # An earlier warning that it is stopping.
    people, words = circle.reachable(act, author, gone), f"You will no longer be told if {event}."
    for person in people:
        # For someone with an open alert, this is how it ends.
        as_alert = person.id in alerted
        telling.tell(act, author, [person], why, words, about=new_id("end"), as_alert=as_alert)
    return circle.names(people)

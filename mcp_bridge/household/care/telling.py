"""The one way that anything about a member reaches somebody else, and the log that it leaves."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import Select, select

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import AlertView, SharedState, SharedView
from mcp_bridge.delivery import outbox
from mcp_bridge.delivery.outbox import Message
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import Disclosure, Saying, Wishes
from mcp_bridge.household.models import Member

WEEKLY_TIMER = "weekly_email"
TOPICS = {
    "messages": "Messages",
    "check_ins": "Each check-in",
    "alerts": "Missed check-ins, and requests to ring or for help",
}
_TOPIC_OF = {
    Saying.MESSAGE: "messages",
    Saying.ALL_RIGHT: "messages",
    Saying.CHECKED_IN: "check_ins",
}
_WITHDRAWN_WITH = {
    Saying.HELP: (Saying.UNANSWERED,),
    Saying.MISSED: (Saying.DOWNTIME, Saying.PAUSED, Saying.RESUMED),
}
ALERTS = {
    Saying.MISSED,
    Saying.DOWNTIME,
    Saying.HELP,
    Saying.UNANSWERED,
    Saying.RING_ME,
    # Whoever was woken by an alert should not have to wait for morning to hear how it ended.
    Saying.ON_IT,
    Saying.ALL_CLEAR,
    Saying.LATE,
    Saying.CALLED_OFF,
}
CRIES = (Saying.HELP, Saying.UNANSWERED)
CRY_IS_NEWS_FOR = timedelta(hours=12)
_REASSURING = (Saying.ALL_RIGHT, Saying.MESSAGE)
# Without these, somebody would go on counting on alerts that cannot come.
_NEVER_WITHDRAWN = (Saying.ENDED, Saying.RAN_OUT, Saying.ON_HOLD)


def tell(
    act: Act,
    author: Member,
    people: Iterable[Person],
    saying: Saying,
    words: str,
    *,
    about: str,
    standing: bool = True,
    missed: AlertView | None = None,
    as_alert: bool = False,
    true_until: datetime | None = None,
) -> list[Disclosure]:
    """The caller has checked that `author` approved this, word by word or standing.

    `missed` is the check-in that these words raise an alert for, as its reader sees it. With
    `as_alert`, even a saying that is not among `ALERTS` goes through quiet hours. What has not gone
    by `true_until` never goes.
    """
    told = []
    # Whoever was woken by a cry for help should not have to wait for morning for the next word.
    waiting = worried(act, author) if saying in _REASSURING else {}
    for person in people:
        message = None
        if wants(act, person, saying):
            subject, body = notices.render(
                "care_standing" if standing else "care_message",
                reader=person,
                author=author,
                saying=saying,
                words=words,
                missed=missed,
                now=act.now,
            )
            message = outbox.post(
                act.session,
                to=person.recipient,
                subject=subject,
                body=body,
                link=act.link("/check-ins") if person.is_member and standing else None,
                about=about,
                household_id=act.household.id,
                now=act.now,
                alert=as_alert or saying in ALERTS or person.id in waiting,
                true_until=true_until,
                topic=history.reader_topic(author.id),
            )
        disclosure = Disclosure(
            author_id=author.id,
            recipient_id=person.id,
            recipient_name=person.name,
            about=about,
            saying=saying,
            text=words,
            standing=standing,
            at=act.now,
            message_id=message.id if message else None,
        )
        act.session.add(disclosure)
        told.append(disclosure)
        _record(act, author, person, disclosure)
    return told


def _record(act: Act, author: Member, to: Person, told: Disclosure) -> None:
    line = (
        f"For {to.name}, under {author.name}'s standing approval: {told.text}"
        if told.standing
        else f"{author.name} approved a message to {to.name}."
    )
    history.record(act, "told", line, about=told.about, readers=[author.id], private=True)
    if to.is_member:
        # Without the words, which could never be taken back out of the history.
        line = f"There was an update about {author.name} on your check-ins page."
        history.record(act, "told", line, about=told.about, readers=[to.id], private=True)


def worried(act: Act, author: Member) -> dict[str, str]:
    """Return the names, by ID, of those lately sent `author`'s cry for help and no word since."""
    names = {}
    for each in told_since(act, author, act.now - CRY_IS_NEWS_FOR):
        if each.saying in CRIES and each.message_id and not each.withdrawn:
            names[each.recipient_id] = each.recipient_name
        elif each.saying in _REASSURING:
            names.pop(each.recipient_id, None)
    return names


def topic_of(saying: Saying) -> str:
    return _TOPIC_OF.get(saying, "alerts")


def wants(act: Act, person: Person, saying: Saying) -> bool:
    wishes = act.session.get(Wishes, person.id)
    return wishes is None or saying == Saying.ON_HOLD or topic_of(saying) not in wishes.declined


def withdraw(
    act: Act, author: Member, recipient_id: str, *, standing_only: Saying | None = None
) -> int:
    """Cancels what is still queued for someone, and keeps the rest out of their summaries.

    With `standing_only`, it cancels that sentence alone and leaves what has gone. Returns how many
    messages were stopped.
    """
    rows = _by(author).filter_by(recipient_id=recipient_id, withdrawn=False)
    rows = rows.where(Disclosure.saying.not_in(_NEVER_WITHDRAWN))
    if standing_only:
        sayings = (standing_only, *_WITHDRAWN_WITH.get(standing_only, ()))
        rows = rows.filter_by(standing=True).where(Disclosure.saying.in_(sayings))
    disclosures = act.session.scalars(rows).all()
    messages = _messages(act, disclosures)
    cancelled = 0
    for each in disclosures:
        message = messages.get(each.message_id or "")
        stopped = outbox.cancel_message(act.session, message) if message else False
        cancelled += stopped
        each.withdrawn = stopped or standing_only is None
    withdrew = any(each.withdrawn for each in disclosures)
    if withdrew and outbox.cancel(act.session, weekly_key(recipient_id)):
        schedule_weekly(act, recipient_id, act.now)  # It is written again from what is left.
    return cancelled


def withdraw_all(act: Act, author: Member) -> int:
    """Call `withdraw` for everyone who was ever told anything about `author`."""
    told = select(Disclosure.recipient_id).filter_by(author_id=author.id).distinct()
    return sum(withdraw(act, author, each) for each in act.session.scalars(told).all())


def silence(act: Act, recipient_id: str) -> None:
    """Cancels all that is queued for someone who has asked to be sent nothing."""
    theirs = outbox.waiting().where(Message.recipient_id == recipient_id)
    for message in act.session.scalars(theirs).all():
        outbox.cancel_message(act.session, message)


def weekly_key(reader_id: str) -> str:
    """Names both the timer of someone's weekly email and the email itself."""
    return f"weekly:{reader_id}"


def schedule_weekly(act: Act, reader_id: str, at: datetime) -> None:
    act.schedule(WEEKLY_TIMER, at, weekly_key(reader_id), reader_id=reader_id)


def unsay(act: Act, about: str) -> set[str]:
    """Cancels what is still queued on a subject. Returns who has therefore heard none of it."""
    outbox.cancel(act.session, about)
    disclosures = on(act, about)
    messages = _messages(act, disclosures)
    for each in disclosures:
        message = messages.get(each.message_id or "")
        each.withdrawn = each.withdrawn or bool(message and message.state == "cancelled")
    heard = {each.recipient_id for each in disclosures if not each.withdrawn}
    return {each.recipient_id for each in disclosures} - heard


def refile(act: Act, about: str, *, under: str) -> None:
    """Make all that was told on one subject, sent or not, part of another."""
    outbox.refile(act.session, about, under=under)
    for disclosure in on(act, about):
        disclosure.about = under


def _by(author: Member) -> Select[Disclosure]:
    return select(Disclosure).filter_by(author_id=author.id)


def on(act: Act, about: str) -> list[Disclosure]:
    rows = select(Disclosure).filter_by(about=about).order_by(Disclosure.number)
    return list(act.session.scalars(rows))


def log(act: Act, recipient_id: str | None = None, limit: int | None = 50) -> list[Disclosure]:
    """What has been told about the actor, newest first."""
    rows = _by(act.me).filter_by(recipient_id=recipient_id) if recipient_id else _by(act.me)
    return list(act.session.scalars(rows.order_by(Disclosure.number.desc()).limit(limit)))


def told_since(act: Act, author: Member, since: datetime) -> list[Disclosure]:
    rows = _by(author).where(Disclosure.at >= since)
    return list(act.session.scalars(rows.order_by(Disclosure.number)))


def received(act: Act, recipient_id: str, since: datetime) -> list[Disclosure]:
    """All that a person may be told again, oldest first. Others' views are made from this."""
    rows = select(Disclosure).filter_by(recipient_id=recipient_id, withdrawn=False)
    return list(act.session.scalars(rows.where(Disclosure.at >= since).order_by(Disclosure.number)))


def views(act: Act, disclosures: Sequence[Disclosure]) -> list[SharedView]:
    """For their author, who may see how each delivery stands."""
    messages = _messages(act, disclosures)
    shown = []
    for each in disclosures:
        state, detail = _state(each, messages.get(each.message_id or ""))
        shown.append(
            SharedView(
                to=each.recipient_name,
                text=each.text,
                at=each.at.astimezone(act.me.zone),
                standing=each.standing,
                state=state,
                detail=detail,
            )
        )
    return shown


def queued_for(act: Act, disclosures: Sequence[Disclosure]) -> list[str]:
    """Return the names of those to whom something is now going: not all want it, or can get it."""
    queued = {id for id, each in _messages(act, disclosures).items() if each.state == "queued"}
    return list(dict.fromkeys(d.recipient_name for d in disclosures if d.message_id in queued))


def names_in(shared: Iterable[SharedView]) -> list[str]:
    """Return those to whom something has gone, or still may."""
    never = ("cancelled", "failed", "not_wanted")
    return list(dict.fromkeys(each.to for each in shared if each.state not in never))


def progress(act: Act, disclosures: Sequence[Disclosure]) -> str:
    """How things stand, as sentences that claim no more than the outbox knows."""
    grouped: dict[str, list[str]] = {}
    for view in views(act, disclosures):
        grouped.setdefault(view.detail, []).append(view.to)
    return " ".join(
        f"It's {detail} to {listed(names)}."
        if detail == "on its way"
        else f"For {listed(names)}, it's {detail}."
        for detail, names in grouped.items()
    )


def _state(disclosure: Disclosure, message: Message | None) -> tuple[SharedState, str]:
    if disclosure.message_id is None:
        return "not_wanted", "not sent, because they have turned these off"
    if message is None:
        return "unknown", "no longer tracked"
    if message.state == "queued" and message.reason:
        waits = message.reason.startswith("waiting")
        return "queued", message.reason if waits else f"still waiting, because {message.reason}"
    return message.state, {
        "queued": "on its way",
        "sent": "sent",
        "failed": f"not delivered, because {message.reason}",
        "cancelled": "cancelled before it was sent",
    }[message.state]


def _messages(act: Act, disclosures: Iterable[Disclosure]) -> dict[str, Message]:
    ids = [each.message_id for each in disclosures if each.message_id]
    return {m.id: m for m in act.session.scalars(select(Message).where(Message.id.in_(ids)))}

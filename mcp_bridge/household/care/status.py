"""How things stand now: in full about oneself, and about anyone else only as far as they shared."""

from datetime import datetime, timedelta

from mcp_bridge.common import wording
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import AlertView, CheckInView, SharedList, Status
from mcp_bridge.household import members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    alerts,
    check_ins,
    circle,
    heads_up,
    messages,
    overdue,
    pauses,
    restoring,
    routines,
    standing,
    telling,
)
from mcp_bridge.household.care.models import CheckIn, Disclosure, Saying
from mcp_bridge.household.care.telling import CRIES, CRY_IS_NEWS_FOR
from mcp_bridge.household.models import Member, ProposalState

CHECK_IN_NEWS = (Saying.CHECKED_IN, Saying.LATE)
OWN_WORDS = (Saying.MESSAGE, Saying.ALL_RIGHT, Saying.RING_ME)


def get(act: Act, person: str | None = None) -> Status:
    about = members.find(act, person) if person else act.me
    return _own(act) if about is act.me else _shared(act, about)


def _own(act: Act) -> Status:
    last, late = check_ins.latest(act), overdue.own(act)
    paused, open_alerts = pauses.not_ended(act, act.me), _alerts(act)
    drafts = messages.unsent(act)
    unsent = [messages.view(act, each) for each in drafts]
    waiting = [
        v for v, each in zip(unsent, drafts, strict=True) if each.state == ProposalState.WAITING
    ]
    news = [
        *calls(act),
        *map(alert_sentence, open_alerts),
        *([late.sentence] if late else []),
        *_last_failure(act),
        *check_ins.cautions(act),
        *(each.sentence for each in heads_up.unheard(act)[-heads_up.SAID_AT_ONCE :]),
    ]
    said = [
        *_on_record(act, last),
        *(f"Your missed check-in alerts are paused {pauses.span(act, act.me, p)}." for p in paused),
        *(each.sentence for each in waiting[:1]),
        *news,
    ]
    return Status(
        sentence=" ".join(said),
        about=act.me.name,
        last_check_in=CheckInView(at=last.at.astimezone(act.me.zone), words=last.words)
        if last
        else None,
        check_in_by=routines.of(act, act.me).deadline,
        overdue=late,
        paused_until=paused[0].last_day if paused else None,
        alerts=open_alerts,
        may_need_help=list(
            dict.fromkeys(
                act.members[each.author_id].name for each in _lately(act) if each.saying in CRIES
            )
        ),
        worried=list(telling.worried(act, act.me).values()),
        unsent=unsent,
        news=news,
    )


def _on_record(act: Act, last: CheckIn | None) -> list[str]:
    if last is None:
        return ["You haven't checked in yet."]
    words = f", and said: {_ended(last.words)}" if last.words else "."
    said = [f"You last checked in {_when(act, last.at)}{words}"]
    return said if check_ins.made_today(act) else ["You haven't checked in today.", *said]


def _last_failure(act: Act) -> list[str]:
    recent = telling.views(act, telling.told_since(act, act.me, act.now - timedelta(days=1)))
    failed = [each for each in recent if each.state == "failed"]
    return [f"A message to {each.to} was {each.detail}." for each in failed[-1:]]


def calls(act: Act) -> list[str]:
    """Return the requests for help or for a call that the actor was sent in the last few hours."""
    latest = {
        each.text: each.at for each in _lately(act) if each.saying in (*CRIES, Saying.RING_ME)
    }
    return [f"{words} That was {_when(act, at)}." for words, at in latest.items()]


def _lately(act: Act) -> list[Disclosure]:
    return telling.received(act, act.me.id, act.now - CRY_IS_NEWS_FOR)


def _shared(act: Act, author: Member) -> Status:
    """Reads no check-in, so a private one cannot change a word of the answer."""
    week = telling.received(act, act.me.id, act.now - timedelta(days=7))
    heard = [each for each in week if each.author_id == author.id]
    midnight = standing.midnight(author, standing.today(act, author))
    naming_me = [each for each in standing.all_of(act, author) if act.me.id in each.recipient_ids]
    granted = {each.saying for each in naming_me if not each.on_hold}
    open_alerts = [alert for alert in _alerts(act) if alert.about == author.name]
    paused = pauses.not_ended(act, author) if Saying.MISSED in granted else []
    last = _last(heard, CHECK_IN_NEWS)
    heard_today = [each for each in heard if each.at >= midnight]
    latest = _last(heard_today, (*OWN_WORDS, *CRIES, Saying.ALL_CLEAR))
    cry = _last([each for each in heard if each.at >= act.now - CRY_IS_NEWS_FOR], CRIES)

    if open_alerts:
        said = [alert_sentence(open_alerts[-1])]
    elif last and last.at >= midnight:
        said = [f"{author.name} checked in {_when(act, last.at)}."]
    elif cry:
        said = []  # Beside it, "no alert is open" would pass for an all-clear.
    elif Saying.CHECKED_IN in granted:
        said = [f"There is no check-in yet from {author.name} in what was shared with you today."]
    elif Saying.MISSED in granted:
        said = [f"{author.name} shares only missed check-ins with you, and no alert is open."]
    elif any(each.on_hold for each in naming_me):
        said = [restoring.on_hold_sentence(author.name)]
    else:
        said = [f"{author.name} doesn't share check-ins with you, so I can't say either way."]
    if cry:
        said.insert(0, f"{cry.text} That was {_when(act, cry.at)}.")
    if (
        latest
        and latest is not cry
        and (latest.saying != Saying.MESSAGE or routines.may_quote(act, author))
    ):
        said.append(f"The latest word, {_when(act, latest.at)}, was: {_ended(latest.text)}")
    said += [f"Missed check-in alerts are paused {pauses.span(act, author, p)}." for p in paused]
    return Status(
        sentence=" ".join(said),
        about=author.name,
        last_check_in=CheckInView(at=last.at.astimezone(act.me.zone), words=None) if last else None,
        paused_until=paused[0].last_day if paused else None,
        alerts=open_alerts,
    )


def sharing_with_me(act: Act) -> list[Member]:
    """Members about whom the actor has something to read."""
    week = telling.received(act, act.me.id, act.now - timedelta(days=7))
    authors = {each.author_id for each in week}
    return [
        member
        for member in members.present(act)
        if member.id in authors
        or any(act.me.id in each.recipient_ids for each in standing.all_of(act, member))
    ]


def shared(act: Act, person: str | None = None) -> SharedList:
    """What went to whom about the actor, and when."""
    to = circle.find(act, person) if person else None
    views = telling.views(act, telling.log(act, to.id if to else None))
    if not views:
        return SharedList(
            sentence=f"I haven't told {to.name if to else 'anyone'} anything about you.", shared=[]
        )
    names, last = listed(telling.names_in(views)), views[0]
    so_far = f"You have shared news with {names}." if names else "Nothing has reached anyone."
    sentence = f"{so_far} The latest, to {last.to}, is {last.detail}."
    return SharedList(sentence=sentence, shared=views)


def alert_sentence(alert: AlertView) -> str:
    what = (
        alerts.downtime_sentence(alert.about)
        if alert.downtime
        else standing.SENTENCES[Saying.MISSED].format(name=alert.about)
    )
    on_it = alert.on_it and f"{alert.on_it} is on it."
    return " ".join(filter(None, (what, alert.unreachable, on_it)))


def _alerts(act: Act) -> list[AlertView]:
    me = circle.from_member(act.me)
    return [alerts.view(act, me, alert) for alert in alerts.sent_to(act, me)]


def _last(heard: list[Disclosure], sayings: tuple[Saying, ...]) -> Disclosure | None:
    return next((each for each in reversed(heard) if each.saying in sayings), None)


def _when(act: Act, moment: datetime) -> str:
    day = moment.astimezone(act.me.zone).date()
    named = {0: "today", 1: "yesterday"}.get((standing.today(act, act.me) - day).days)
    return f"{named or f'on {wording.day(day)}'} at {text.clock(moment, act.me.zone)}"


def _ended(words: str) -> str:
    return words if words.rstrip("”\"'").endswith((".", "!", "?")) else f"{words}."

"""The last seven days. Anyone else's week is made from what they told the reader, and no more."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.care import DayView, Summary, WeekView
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, members, notices, weekly_email
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, check_ins, disclosures, routines
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.disclosures import OWN_WORDS, may_quote
from mcp_bridge.household.care.models import Contact, Disclosure, Saying, Wishes
from mcp_bridge.household.care.status import CHECK_IN_NEWS
from mcp_bridge.household.models import Member
from mcp_bridge.household.notes import news
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs

MAILED_AT = time(18)
SUNDAY = 6
_ON_DAYS = {
    Saying.MISSED: "You had a missed check-in alert for {name} on {days}.",
    Saying.DOWNTIME: "We could not receive check-ins for part of {days}.",
    Saying.ALL_CLEAR: "An all-clear was given on {days}.",
    Saying.HELP: "{name} asked Alexa for help on {days}.",
    Saying.UNANSWERED: "“Do you need help now?” got no answer from {name} on {days}.",
}


def weekly(act: Act, person: str | None = None) -> Summary:
    """Return one member's week, or else the actor's own and those of all who shared with them."""
    reader = address_book.reader(act.me)
    about = members.find(act, person) if person else None
    if about is act.me:
        weeks = [own_week(act)]
    elif about:
        weeks = [_week(act, reader, about)]
    else:
        own, weeks = own_week(act), _shared_weeks(act, reader)
        if not weeks or any(day.checked_in for day in own.days):
            weeks.insert(0, own)
    lines = news.week_in_words(act, about)
    sentence = " ".join([*(week.sentence for week in weeks), *lines])
    return Summary(sentence=sentence, weeks=weeks, visits_and_notes=lines)


def facts_for_model(act: Act, summary: Summary) -> list[str]:
    """Return the summary's sentences, quoting only members who let a model read their messages."""
    reader, facts = address_book.reader(act.me), []
    for week in summary.weeks:
        author = members.find(act, week.about)
        week = week if week.own else _week(act, reader, author, for_model=True)
        facts.append(week.sentence)
    return facts


def allow_model(act: Act, allowed: bool) -> None:
    """Record the actor's choice of whether the operator's model may read their sent messages."""
    routine = routines.of(act, act.me)
    routine.model_may_read_messages = allowed
    act.session.add(routine)
    verb = "lets" if allowed else "does not let"
    line = f"{act.me.name} {verb} an AI model read their sent messages to word a summary."
    history.record(act, "model_choice", line)


def own_week(act: Act) -> WeekView:
    days = _last_seven_days(act, act.me)
    since = routines.midnight(act.me, days[0])
    checked_in = {_day(act.me, each.at) for each in check_ins.own(act, since=since)}
    told = disclosures.views(act, disclosures.told_since(act, act.me, since))
    names = disclosures.names_reached(told)
    sentence = (
        f"You checked in on {len(checked_in)} of the last seven days."
        if checked_in
        else "You haven't checked in during the last seven days."
    )
    sentence += f" You shared news with {listed(names)}." if names else " Nothing was shared."
    views = [DayView(day=day, checked_in=day in checked_in, lines=[]) for day in days]
    return WeekView(about=act.me.name, own=True, days=views, sentence=sentence)


def _shared_weeks(act: Act, reader: Reader) -> list[WeekView]:
    authors = [each for each in members.present(act) if _heard(act, reader, each)]
    return [_week(act, reader, author) for author in authors]


def _week(act: Act, reader: Reader, author: Member, *, for_model: bool = False) -> WeekView:
    """Return `author`'s week, in their own days so that one check-in never counts for two."""
    heard = _heard(act, reader, author)
    quote = may_quote(act, author, for_model=for_model)
    unlisted = CHECK_IN_NEWS if quote else (*CHECK_IN_NEWS, *disclosures.WRITTEN)
    days = []
    for day in _last_seven_days(act, author):
        that_day = [each for each in heard if _day(author, each.at) == day]
        lines = [each.text for each in that_day if each.saying not in unlisted]
        checked_in = any(each.saying in CHECK_IN_NEWS for each in that_day)
        days.append(DayView(day=day, checked_in=checked_in, lines=list(dict.fromkeys(lines))))
    sentence = " ".join(_in_words(author, heard, quote))
    return WeekView(about=author.name, own=False, days=days, sentence=sentence)


def _in_words(author: Member, heard: Sequence[Disclosure], quote: bool) -> list[str]:
    def days_of(*sayings: Saying) -> list[str]:
        days = sorted({_day(author, each.at) for each in heard if each.saying in sayings})
        return [f"{day:%A}" for day in days]

    name, said = author.name, []
    if days := days_of(*CHECK_IN_NEWS):
        said.append(f"{name} shared a check-in on {len(days)} of the last seven days.")
    for saying, sentence in _ON_DAYS.items():
        if days := days_of(saying):
            said.append(sentence.format(name=name, days=listed(days)))
    if words := [each for each in heard if each.saying in OWN_WORDS]:
        said.append(f"{name} sent you {counted(len(words), 'message')}.")
        if quote:
            day = f"{_day(author, words[-1].at):%A}"
            which = f"On {day} it" if len(words) == 1 else f"The latest, on {day},"
            said.append(f"{which} said: {words[-1].text.rstrip('.')}.".replace(".”.", ".”"))
    return said or [f"{name} hasn't shared any news with you in the last seven days."]


def _heard(act: Act, reader: Reader, author: Member) -> list[Disclosure]:
    since = routines.midnight(author, _last_seven_days(act, author)[0])
    return [
        each for each in disclosures.received(act, reader.id, since) if each.author_id == author.id
    ]


def _last_seven_days(act: Act, author: Member) -> list[date]:
    return [routines.today(act, author) - timedelta(days=back) for back in range(6, -1, -1)]


def _day(author: Member, moment: datetime) -> date:
    return moment.astimezone(author.zone).date()


def wishes(act: Act, reader: Reader) -> Wishes:
    saved = act.session.get(Wishes, reader.id)
    return saved or Wishes(recipient_id=reader.id, declined=[], weekly_email=False)


def set_wishes(act: Act, reader: Reader, wanted: list[str], by_email: bool) -> None:
    chosen = wishes(act, reader)
    chosen.declined = [topic for topic in disclosures.TOPICS if topic not in wanted]
    chosen.weekly_email = by_email
    act.session.add(chosen)
    if by_email:
        _schedule_email(act, reader)
    else:
        jobs.cancel(act.session, weekly_email.key(reader.id))
        outbox.cancel(act.session, weekly_email.key(reader.id))


def _schedule_email(act: Act, reader: Reader) -> None:
    today = act.now.astimezone(reader.zone).date()
    due = datetime.combine(today + timedelta(days=SUNDAY - today.weekday()), MAILED_AT, reader.zone)
    due = due if due > act.now else due + timedelta(days=7)
    weekly_email.schedule(act, reader.id, due)


@timer(weekly_email.TIMER)
def _send_email(act: Act, reader_id: str) -> None:
    who = act.members.get(reader_id) or act.session.get(Contact, reader_id)
    if who is None or (who.removed if isinstance(who, Contact) else not who.has_account):
        return
    reader = address_book.reader(who)
    _schedule_email(act, reader)  # Even for a contact who has unsubscribed, and may agree again.
    weeks, lines = _shared_weeks(act, reader), []
    if reader.is_member:
        lines = news.week_in_words(replace(act, actor=replace(act.actor, member_id=reader.id)))
    if reader.reachable and (weeks or lines):
        path, about = "/check-ins" if reader.is_member else None, weekly_email.key(reader.id)
        notices.tell(
            act,
            reader,
            "care_weekly",
            path=path,
            about=about,
            email_only=True,
            weeks=weeks,
            lines=lines,
        )

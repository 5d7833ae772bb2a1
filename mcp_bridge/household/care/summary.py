"""The last seven days. Anyone else's week is made from what they told the reader, and no more."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.care import DayView, Summary, WeekView
from mcp_bridge.delivery import outbox
from mcp_bridge.household import members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import check_ins, circle, routines, standing, telling
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import Contact, Disclosure, Saying, Wishes
from mcp_bridge.household.care.status import CHECK_IN_NEWS, OWN_WORDS
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs

MAILED_AT = time(18)
SUNDAY = 6


def weekly(act: Act, person: str | None = None) -> Summary:
    """One person's week, or else the reader's own and that of all who shared with them."""
    reader = circle.from_member(act.me)
    about = members.find(act, person) if person else None
    if about is act.me:
        weeks = [own_week(act)]
    elif about:
        weeks = [_week(act, reader, about)]
    else:
        own, weeks = own_week(act), shared_weeks(act, reader)
        if not weeks or any(day.checked_in for day in own.days):
            weeks.insert(0, own)
    return Summary(sentence=" ".join(week.sentence for week in weeks), weeks=weeks)


def facts_for_model(act: Act, summary: Summary) -> list[str]:
    """The summary again, quoting a member only if they allowed a model to read their messages."""
    reader, facts = circle.from_member(act.me), []
    for week in summary.weeks:
        author = members.find(act, week.about)
        week = week if week.own else _week(act, reader, author, for_model=True)
        facts.append(week.sentence)
    return facts


def own_week(act: Act) -> WeekView:
    days = _days(act, act.me)
    since = standing.midnight(act.me, days[0])
    checked_in = {_day(act.me, each.at) for each in check_ins.own(act, since=since)}
    told = telling.views(act, telling.told_since(act, act.me, since))
    names = telling.names_in(told)
    sentence = (
        f"You checked in on {len(checked_in)} of the last seven days."
        if checked_in
        else "You haven't checked in during the last seven days."
    )
    sentence += f" You shared news with {listed(names)}." if names else " Nothing was shared."
    views = [DayView(day=day, checked_in=day in checked_in, lines=[]) for day in days]
    return WeekView(about=act.me.name, own=True, days=views, sentence=sentence)


def shared_weeks(act: Act, reader: Person) -> list[WeekView]:
    authors = [each for each in members.present(act) if _heard(act, reader, each)]
    return [_week(act, reader, author) for author in authors]


def _week(act: Act, reader: Person, author: Member, *, for_model: bool = False) -> WeekView:
    """Days are the author's own, so that one morning's check-in never counts for two."""
    heard = _heard(act, reader, author)
    quote = routines.may_quote(act, author, for_model=for_model)
    unlisted = CHECK_IN_NEWS if quote else (*CHECK_IN_NEWS, Saying.MESSAGE)
    days = []
    for day in _days(act, author):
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
    if days := days_of(Saying.MISSED):
        said.append(f"You had a missed check-in alert for {name} on {listed(days)}.")
    if days := days_of(Saying.DOWNTIME):
        said.append(f"We could not receive check-ins for part of {listed(days)}.")
    if days := days_of(Saying.ALL_CLEAR):
        said.append(f"An all-clear was given on {listed(days)}.")
    if days := days_of(Saying.HELP):
        said.append(f"{name} asked Alexa for help on {listed(days)}.")
    if days := days_of(Saying.UNANSWERED):
        said.append(f"“Do you need help now?” got no answer from {name} on {listed(days)}.")
    if words := [each for each in heard if each.saying in OWN_WORDS]:
        said.append(f"{name} sent you {counted(len(words), 'message')}.")
        if quote:
            day = f"{_day(author, words[-1].at):%A}"
            which = f"On {day} it" if len(words) == 1 else f"The latest, on {day},"
            said.append(f"{which} said: {words[-1].text.rstrip('.')}.".replace(".”.", ".”"))
    return said or [f"{name} hasn't shared any news with you in the last seven days."]


def _heard(act: Act, reader: Person, author: Member) -> list[Disclosure]:
    since = standing.midnight(author, _days(act, author)[0])
    return [each for each in telling.received(act, reader.id, since) if each.author_id == author.id]


def _days(act: Act, author: Member) -> list[date]:
    return [standing.today(act, author) - timedelta(days=back) for back in range(6, -1, -1)]


def _day(author: Member, moment: datetime) -> date:
    return moment.astimezone(author.zone).date()


def wishes(act: Act, reader: Person) -> Wishes:
    saved = act.session.get(Wishes, reader.id)
    return saved or Wishes(recipient_id=reader.id, declined=[], weekly_email=False)


def set_wishes(act: Act, reader: Person, wanted: list[str], *, weekly_email: bool) -> None:
    chosen = wishes(act, reader)
    chosen.declined = [topic for topic in telling.TOPICS if topic not in wanted]
    chosen.weekly_email = weekly_email
    act.session.add(chosen)
    if weekly_email:
        _schedule_email(act, reader)
    else:
        jobs.cancel(act.session, telling.weekly_key(reader.id))
        outbox.cancel(act.session, telling.weekly_key(reader.id))


def _schedule_email(act: Act, reader: Person) -> None:
    today = act.now.astimezone(reader.zone).date()
    due = datetime.combine(today + timedelta(days=SUNDAY - today.weekday()), MAILED_AT, reader.zone)
    due = due if due > act.now else due + timedelta(days=7)
    telling.schedule_weekly(act, reader.id, due)


@timer(telling.WEEKLY_TIMER)
def _mail(act: Act, reader_id: str) -> None:
    member, contact = act.members.get(reader_id), act.session.get(Contact, reader_id)
    if member and member.has_account:
        reader = circle.from_member(member)
    elif contact and not contact.removed:
        reader = circle.from_contact(contact)
    else:
        return
    _schedule_email(act, reader)  # Even for a contact who has unsubscribed, and may agree again.
    if reader.reachable and (weeks := shared_weeks(act, reader)):
        subject, body = notices.render("care_weekly", reader=reader, weeks=weeks)
        outbox.post(
            act.session,
            to=reader.recipient,
            subject=subject,
            body=body,
            link=act.link("/check-ins") if reader.is_member else None,
            about=telling.weekly_key(reader.id),
            household_id=act.household.id,
            now=act.now,
            email_only=True,
        )

"""Answers about tasks and handoffs. Each says no more than the evidence."""

from datetime import date, datetime

from mcp_bridge.common.wording import counted, day, listed, spoken_clock
from mcp_bridge.contract.handoffs import Asked, Candidate, HandoffView, Stage
from mcp_bridge.contract.household import HouseholdView, TaskView
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.language.when import When
from mcp_bridge.skill.speech.phrases import length, quoted, sentence
from mcp_bridge.skill.speech.progress import already
from mcp_bridge.skill.speech.tasks import days_meant, named

OUT_OF_VIEW = "Name a day or a week. I can see from a week ago to two weeks ahead."
ONLY_REPORTS = "I only know what people have reported."

_UNAPPROVED = (Stage.DRAFT, Stage.PREVIEW)
_DELIVERY = {
    "no_address": "{name} has no email address, so it's only on their page, still unopened.",
    "queued": "The email to {name} is queued, and hasn't been sent yet.",
    "sent": "The email to {name} was sent, but the request hasn't been opened.",
    "failed": "The email to {name} failed, so you may want to ring them.",
    "opened": "{name} has opened it, but hasn't answered.",
    None: "{name} has been asked, and hasn't answered.",
}
_ANSWERS = {
    Asked.NOT_YET: "{name} hasn't been asked yet.",
    Asked.UNAVAILABLE: "{name} is not available then.",
    Asked.ACCEPTED: "{name} has accepted.",
    Asked.DECLINED: "{name} declined.",
    Asked.EXPIRED: "{name} didn't answer in time.",
    Asked.RELEASED: "{name} is no longer being asked.",
}


def task(task: TaskView, me: str, now: datetime, day_said: date | None = None) -> str:
    """A list that opens with its day does not say it again for each task."""
    start = task.start and task.start.astimezone(now.tzinfo)
    is_that_day = start and start.date() == day_said
    what = (
        f"{quoted(task.title)} at {spoken_clock(start)}"
        if start and is_that_day
        else named(task, now)
    )
    whose = "yours" if task.owner == me else f"{task.owner}'s"
    state = {"reported": ", and reported done", "done": ", and done"}.get(task.state, "")
    unsettled = f" {sentence(task.status)}" if task.status and not state else ""
    return f"{what} is {whose}{state}.{unsettled}"


def where_and_how_long(task: TaskView) -> str:
    takes = f"It takes {length(task.minutes)}." if task.minutes else ""
    return f"{takes} The place is {task.place}.".strip() if task.place else takes


def notes(task: TaskView) -> str:
    return " ".join(f"{note.author}'s note: {quoted(sentence(note.text))}" for note in task.notes)


def time_now(now: datetime) -> str:
    return f"It's {spoken_clock(now)} on {day(now.date())}."


def tasks_on(number: int, on: When, now: datetime) -> str:
    return f"{counted(number, 'task')}{days_meant(on, now)}."


def nothing_on(about: str | None, on: When, me: str, now: datetime) -> str:
    """Having no tasks is not being free: calendars are private."""
    who = "There are" if about is None else "You have" if about == me else f"{about} has"
    return f"{who} no tasks{days_meant(on, now)}."


def not_covered(number: int, unapproved: int, on: When | None, now: datetime) -> str:
    days = days_meant(on, now)
    if number:
        return f"{counted(number, 'task')} {'is' if number == 1 else 'are'} not covered{days}."
    waiting = f" Your page has {counted(unapproved, 'thing')} to approve." if unapproved else ""
    return f"No task is marked as needing cover{days}.{waiting}"


def nobody_coming(on: When, now: datetime) -> str:
    return f"Nobody has said yes yet to a visit{days_meant(on, now)}."


def not_coming(visitor: str, on: When | None, now: datetime) -> str:
    days = days_meant(on, now) or " in the next two weeks"
    return f"I can't see a visit that {visitor} has said yes to{days}."


def visit(task: TaskView, me: str, now: datetime) -> str:
    state = task.status if task.state == "open" else "it's reported done"
    remark = f" {sentence(state)}" if state else ""
    return f"{'You' if task.owner == me else task.owner}, for {named(task, now)}.{remark}"


def next_visit(task: TaskView, me: str, now: datetime) -> str:
    return f"The next: {visit(task, me, now)}"


def calendar_unchecked(about: str | None, me: str) -> str:
    if about == me:
        return "I haven't looked at your calendar, only at tasks."
    if about is None:
        return "I haven't looked at anyone's calendar, so I can't say who is free."
    return f"I haven't looked at {about}'s calendar, so I can't say whether they're free."


def what_was_reported(task: TaskView, before: TaskView | None, now: datetime) -> str:
    if task.state == "open":
        earlier = f"{already(before, now)} " if before else ""
        return f"{earlier}Nobody has reported {named(task, now)} done. {ONLY_REPORTS}"
    return f"{already(task, now)} {ONLY_REPORTS}"


def no_record(meaning: Meaning) -> str:
    return f"Nothing has been reported about {quoted(meaning.title or 'that')}. {ONLY_REPORTS}"


def no_request(meaning: Meaning) -> str:
    what = f" like {quoted(meaning.title)}" if meaning.title else ""
    return f"I can't find a request{what}{f' to {meaning.about}' if meaning.about else ''}."


def about(handoff: HandoffView, now: datetime) -> str:
    return f"About {named(handoff, now)}."


def was_not_asked(name: str, handoff: HandoffView) -> str:
    return f"{name} wasn't asked about {quoted(handoff.title)}."


def standing(candidate: Candidate, handoff: HandoffView) -> str:
    """Where one candidate stands: queued, sent, failed, opened and accepted all differ."""
    if handoff.stage in _UNAPPROVED and candidate.state is not Asked.UNAVAILABLE:
        return f"Nothing has gone to {candidate.name}, because you haven't approved it yet."
    if candidate.state is Asked.INVITED:
        return _DELIVERY[candidate.delivery].format(name=candidate.name)
    if candidate.state is Asked.ACCEPTED and handoff.stage is not Stage.ACCEPTED:
        return handoff.status
    return _ANSWERS[candidate.state].format(name=candidate.name)


def why_not(candidate: Candidate, handoff: HandoffView) -> str:
    if candidate.state is Asked.NOT_YET and candidate.availability == "busy":
        candidate = candidate.model_copy(update={"state": Asked.UNAVAILABLE})
    no_reason = candidate.state in (Asked.UNAVAILABLE, Asked.DECLINED)
    return standing(candidate, handoff) + (" I'm never told why." if no_reason else "")


def members(household: HouseholdView) -> str:
    others = [member.name for member in household.members if member.id != household.me.id]
    return f"{household.name} has {listed(['you', *others])}."


def acting_as(household: HouseholdView) -> str:
    return f"I'm acting as {household.me.name}, in {household.name}."

"""Rotas: people take turns at a repeating task.

Each person's turns are an ordinary series, asked for with an ordinary request. So each accepts
once, any turn can be covered or swapped, and turns that nobody accepts stay with the author.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import groupby, islice
from typing import Any

from pydantic import BaseModel
from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Repeat, Result
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.contract.rotas import RotaDraft, Turn
from mcp_bridge.household import members, proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.calendar_questions import CalendarQuestions
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.handoffs import editing, sending
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs.drafts import TIME_HAS_PASSED
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Member, Proposal, Role, Series, Task
from mcp_bridge.household.tasks import adding, calendar_slots, details, eligibility, series, timing
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.recurrence import Schedule
from mcp_bridge.household.tasks.rescheduling import NewDays
from mcp_bridge.language.tasks import is_title_of
from mcp_bridge.storage import new_id

KIND = "rota"
LONGEST_GAP = 365

_ENDING = Change(cancelled=True, whole_series=True)
_OF_THE_TASK = ("title", "start", "day", "minutes", "place")


class Rota(BaseModel):
    """The content that the approval covers."""

    repeat: Repeat
    turns: list[Terms]  # each person's own series, in the order of their first turns
    replaces_id: str | None  # the author's own series, which approving ends


def propose(act: Act, given: Details, repeat: Repeat, names: Sequence[str]) -> RotaDraft:
    """Draft a rota. A turn is one day, week, month or year of the repeat."""
    first = series.on_first_day(act, details.checked(act, given), repeat)
    people = _people(act, first.title, names)
    replaced = _series_to_replace(act, first, repeat)
    if replaced and replaced.local_time and not (first.start or repeat.has_times):
        start = datetime.combine(first.day or date.min, replaced.local_time, act.me.zone)
        usual = {"start": start, "day": None, "minutes": replaced.details["minutes"]}
        first = first.model_copy(update=usual)
    _require_to_come(act, first)
    note = f"{listed(each.name for each in people)} take turns, {text.repeating(repeat)}."
    own_repeat = repeat.model_copy(update={"interval": repeat.interval * len(people)})
    turns = [
        Terms(
            **{name: getattr(begins, name) for name in _OF_THE_TASK},
            repeat=own_repeat,
            note=note,
            candidates=[member.id],
        )
        for member, begins in zip(
            people, _first_turns(act, first, repeat, len(people)), strict=True
        )
    ]
    rota = Rota(repeat=repeat, turns=turns, replaces_id=replaced.id if replaced else None)
    title = f"ask {listed(each.name for each in people)} to take turns: “{first.title}”"
    proposal = proposals.draft(
        act, KIND, new_id("rota"), rota.model_dump(mode="json"), title, expires_at=_due(act, first)
    )
    return RotaDraft(
        sentence=f"Drafted, and not sent: {title}, {text.repeating(repeat)}.",
        proposal_id=proposal.id,
        title=first.title,
        turns=_turns(act, rota),
        replaces_own=replaced is not None,
    )


def describe(act: Act, proposal: Proposal) -> dict[str, Any]:
    rota = Rota.model_validate(proposal.content)
    return {"rota": rota, "turns": _turns(act, rota)}


def candidates(act: Act, proposal: Proposal) -> CalendarQuestions:
    """Return, for each turn in order, the question that finds out if its taker is always busy."""

    def question(terms: Terms) -> CalendarQuestions:
        if terms.start is None or terms.candidates == [act.me.id]:
            return CalendarQuestions()
        times = calendar_slots.of_new_task(terms.start, terms.minutes, terms.repeat, act.me.zone)
        return CalendarQuestions(terms.candidates, times)

    turns = Rota.model_validate(proposal.content).turns
    return CalendarQuestions(parts=[question(terms) for terms in turns])


def carry_out(act: Act, approval: Approval) -> Result:
    """Make the author's own turns, and ask each of the others for theirs."""
    rota = Rota.model_validate(approval.proposal.content)
    replaced = _series_to_replace(act, _details(rota.turns[0]), rota.repeat)
    if rota.replaces_id != (replaced.id if replaced else None):
        sentence = "That repeat changed after this was drafted, so nothing was sent. Ask again."
        raise Refusal("stale", sentence, about=approval.proposal.subject_id)
    if replaced:
        editing.apply_change(act, _a_task_of(act, replaced), _ending(act, replaced, rota))
    asked = []
    for terms, answers in zip(rota.turns, approval.calendars.parts, strict=True):
        if terms.candidates == [act.me.id]:
            adding.add(act, _details(terms), terms.repeat)
            continue
        handoff = handoffs.create(act, Kind.REQUEST, terms, None)
        handoff.proposal_id = approval.proposal.id
        sending.send(act, approval, handoff, terms, answers.candidates)
        asked.append(act.members[terms.candidates[0]].name)
    return Result(sentence=f"The turns for {listed(asked)} are yours until they accept.")


def _people(act: Act, title: str, names: Sequence[str]) -> list[Member]:
    people = list({each.id: each for each in (members.find(act, name) for name in names)}.values())
    if len(people) < 2:
        sentence = "It takes at least two people to take turns."
        raise Refusal("too_few", sentence, field="recipients")
    task = Task(title=title, child_id=eligibility.child_collected(act, title))
    for member in people:
        if why := eligibility.why_not(act, member, task):
            raise Refusal("not_eligible", why, field="recipients")
    return people


def _first_turns(act: Act, first: Details, repeat: Repeat, count: int) -> list[Details]:
    """Return the details of the first task in each of the repeat's first `count` turns."""
    if repeat.every == "hour" or repeat.days_on or repeat.interval * count > LONGEST_GAP:
        sentence = "People can take turns by the day, the week or the month, but not that way."
        raise Refusal("cannot_repeat", sentence, field="repeats")

    def period(day: date) -> object:
        periods = {"week": day.isocalendar()[:2], "month": (day.year, day.month), "year": day.year}
        return periods.get(repeat.every, day)

    schedule = _schedule(act, first, repeat)
    turns = groupby(schedule.occurrences(), lambda each: period(each.day))
    openings = [next(occurrences) for _, occurrences in islice(turns, count)]
    if len(openings) < count:
        sentence = "It ends before everyone has had a turn. Choose a later last day."
        raise Refusal("bad_window", sentence, field="last_day")
    return [
        first.model_copy(update={"start": schedule.start_on(*at)} if at.clock else {"day": at.day})
        for at in openings
    ]


def _schedule(act: Act, first: Details, repeat: Repeat) -> Schedule:
    if first.start:
        return Schedule.starting(first.start, repeat, act.me.zone)
    assert first.day
    return Schedule(repeat, first.day, None, act.zone)


def _series_to_replace(act: Act, first: Details, repeat: Repeat) -> Series | None:
    """Return the actor's own series for the same job, if the rota can take its place.

    Refuse if it concerns somebody else, or has days that the rota would leave with nobody.
    """
    days = list(islice(_schedule(act, first, repeat).days(), 14))
    running = select(Series).filter_by(household_id=act.household.id, ended=False)
    for each in act.session.scalars(running):
        title, schedule = each.details["title"], Schedule.of(each)
        clock = first.start and series.local_time(each, first.start)
        is_same = is_title_of(first.title, title) and is_title_of(title, first.title)
        is_then = not (clock and each.local_time) or clock == each.local_time
        is_seen = act.me.role != Role.HELPER or act.me.id in (each.owner_id, each.asker_id)
        if is_same and is_then and is_seen and any(map(schedule.falls_on, days)):
            concerned = editing.affected_members(act, _a_task_of(act, each), _ENDING)
            has_other_days = not set(schedule.days(days[0], days[-1])) <= set(days)
            if concerned == {act.me.id} and not (each.details["needs_cover"] or has_other_days):
                return each
            owner = "your" if each.owner_id == act.me.id else f"{act.members[each.owner_id].name}'s"
            sentence = f"“{title}” already repeats on {owner} list. End that first, then ask again."
            raise Refusal("already_repeats", sentence, field="title")
    return None


def _ending(act: Act, replaced: Series, rota: Rota) -> Change:
    """Return the change that ends a series, and keeps its days before the first turn."""
    last_day = _turns(act, rota)[0].day - timedelta(days=1)
    if not any(Schedule.of(replaced).days_to_come(act.now, last_day)):
        return _ENDING
    shorter = series.rule_of(replaced).model_copy(update={"last_day": last_day})
    return Change(days=NewDays(repeat=shorter), whole_series=True)


def _a_task_of(act: Act, repeating: Series) -> Task:
    rows = select(Task).filter_by(series_id=repeating.id).order_by(Task.occurs_on.desc())
    return act.session.scalars(rows.limit(1)).one()


def _due(act: Act, first: Details) -> datetime | None:
    return first.start or timing.due_by(act, first)


def _require_to_come(act: Act, first: Details) -> None:
    if (_due(act, first) or act.now) <= act.now:
        raise Refusal("in_the_past", TIME_HAS_PASSED, field="start")


def _details(terms: Terms) -> Details:
    return Details.of(**{name: getattr(terms, name) for name in _OF_THE_TASK})


def _turns(act: Act, rota: Rota) -> list[Turn]:
    return [
        Turn(
            name=act.members[terms.candidates[0]].name,
            day=timing.day_of(terms, act.me.zone) or date.min,
            start=terms.start and terms.start.astimezone(act.me.zone),
        )
        for terms in rota.turns
    ]

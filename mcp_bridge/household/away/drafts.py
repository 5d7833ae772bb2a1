"""Drafting days away: which tasks fall on them, and who would be asked to cover each."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from pydantic import BaseModel

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted
from mcp_bridge.contract.away import AwayDraft, Fate, TaskLeft
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household import members, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.away import days
from mcp_bridge.household.handoffs import candidates, stages
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Ask, Proposal, Task
from mcp_bridge.household.tasks import absences, details, eligibility, timing, views
from mcp_bridge.household.tasks.absences import Absence
from mcp_bridge.language.tasks import is_taking_medicine
from mcp_bridge.storage import new_id

KIND = "away"
MOST_DAYS = 90
MOST_REQUESTS = 200


class Cover(BaseModel):
    task_id: str
    fate: Fate
    terms: Terms


class Leaving(BaseModel):
    """The content that the approval covers."""

    first_day: date
    last_day: date
    covers: list[Cover]
    declines: dict[str, str]  # the titles of the requests that it answers, by request ID

    @property
    def requests(self) -> list[Cover]:
        return [cover for cover in self.covers if cover.fate == "ask"]


def propose(
    act: Act,
    first_day: date,
    last_day: date,
    recipients: Sequence[str] = (),
    keep: Collection[str] = (),
) -> AwayDraft:
    """Draft being away. No cover is sought for the tasks whose IDs are in `keep`."""
    absence = checked(act, first_day, last_day)
    named = [members.find(act, name).id for name in recipients]
    if act.me.id in named:
        raise Refusal("already_owner", "Choose other people to cover.", field="recipients")
    own = days.own_tasks(act, absence)
    kept = {task.id for task in own if task.id in keep or goes_with_them(task)}
    if len(own) - len(kept) > MOST_REQUESTS:
        sentence = f"That would make over {MOST_REQUESTS} requests. Choose fewer days."
        raise Refusal("too_many", sentence, field="last_day")
    leaving = Leaving(
        first_day=absence.first_day,
        last_day=absence.last_day,
        covers=[_cover(act, task, turn, named, task.id in kept) for turn, task in enumerate(own)],
        declines={ask.request_id: ask.transfer.title for ask in requests_on(act, absence)},
    )
    title = f"be away {days.in_words(absence)}"
    content = leaving.model_dump(mode="json")
    proposal = proposals.draft(act, KIND, new_id("away"), content, title)
    return AwayDraft(
        sentence=f"Drafted, and not sent: {title}, with {counted(len(own), 'task')} on those days.",
        proposal_id=proposal.id,
        first_day=leaving.first_day,
        last_day=leaving.last_day,
        tasks=[_task_left(act, cover) for cover in leaving.covers],
        declines=list(leaving.declines.values()),
        has_alerts=days.has_alerts(act, absence),
    )


def checked(act: Act, first_day: date, last_day: date) -> Absence:
    """Return the days that are still to come, or refuse them."""
    details.check_day(act, last_day, "last_day")
    if last_day < first_day:
        raise Refusal("bad_window", "The last day comes before the first.", field="last_day")
    if last_day < days.today(act):
        raise Refusal("in_the_past", "Those days have already passed.", field="last_day")
    first_day = max(first_day, days.today(act))
    if (last_day - first_day).days >= MOST_DAYS:
        sentence = f"You can be away for up to {MOST_DAYS} days at a time."
        raise Refusal("too_long", sentence, field="last_day")
    return Absence(first_day=first_day, last_day=last_day)


def goes_with_them(task: Task) -> bool:
    """Return True for a task that needs no cover: one's own tablets, or one with a stand-in."""
    return is_taking_medicine(task.title) or bool(task.stand_in)


def requests_on(act: Act, absence: Absence) -> list[Ask]:
    """Return the requests that wait for the actor to take a single task on those days."""
    return [
        ask
        for ask in asks.waiting(act)
        if ask.agreement.kind in (Kind.REQUEST, Kind.COVER, Kind.HAND_BACK)
        and not ask.transfer.whole_series
        and (day := timing.day_of(ask.transfer, act.me.zone))
        and absence.covers(day)
    ]


def put_up(act: Act, proposal: Proposal) -> None:
    """Put the card up, in place of any earlier one for days that overlap."""
    for earlier in (each for each in proposals.waiting(act) if each.kind == KIND):
        if earlier is not proposal and days.overlap(absence_of(earlier), absence_of(proposal)):
            proposals.discard(act, earlier)
    proposals.submit(act, proposal)


def absence_of(proposal: Proposal) -> Absence:
    return Absence.model_validate(proposal.content)


def describe(act: Act, proposal: Proposal) -> dict[str, Any]:
    leaving, absence = Leaving.model_validate(proposal.content), absence_of(proposal)
    return {
        "leaving": leaving,
        "tasks": [_task_left(act, cover) for cover in leaving.covers],
        "joins": [
            days.in_words(each) for each in absences.of(act.me) if days.overlap(each, absence)
        ],
        "has_alerts": days.has_alerts(act, absence),
    }


def _cover(act: Act, task: Task, turn: int, named: list[str], is_kept: bool) -> Cover:
    """Return what to do about one task. With nobody `named`, who is asked first rotates."""
    terms = Terms(**task_terms(act, task, False), candidates=[])
    if is_kept:
        return Cover(task_id=task.id, fate="keep", terms=terms)
    if handoffs.in_scope(act, task, False, stages.ASKING):
        return Cover(task_id=task.id, fate="already_asked", terms=terms)
    able = [each for each in named if eligibility.why_not(act, act.members[each], task) is None]
    if not named:
        usual = _usual(act, task)
        last = [each for each in usual if asks.is_out_of_reach(act, act.members[each])]
        first = [each for each in usual if each not in last]
        able = [first[(turn + place) % len(first)] for place in range(len(first))] + last
    terms = terms.but(candidates=able, ask_next=len(able) > 1)
    return Cover(task_id=task.id, fate="ask" if able else "nobody_to_ask", terms=terms)


def _usual(act: Act, task: Task) -> list[str]:
    try:
        return list(candidates.choose(act, task, candidates.Whom(), at_once=False)["candidates"])
    except Refusal:
        return []


def _task_left(act: Act, cover: Cover) -> TaskLeft:
    day = timing.day_of(cover.terms, act.me.zone)
    assert day
    return TaskLeft(
        task_id=cover.task_id,
        title=cover.terms.title,
        day=day,
        start=views.local(act, cover.terms.start),
        fate=cover.fate,
        candidates=[act.members[each].name for each in cover.terms.candidates],
    )

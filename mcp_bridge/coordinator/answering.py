"""Declining, running out of time and not waiting for an answer, and the calendars they ask."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, HandoffResult
from mcp_bridge.contract.personal import Answer
from mcp_bridge.coordinator.availability import AvailabilityQuestion
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks, engine
from mcp_bridge.household.agreements.kind import kind_of
from mcp_bridge.household.calendar_questions import CalendarAnswers, CalendarQuestions, Gain
from mcp_bridge.household.handoffs import hurrying
from mcp_bridge.household.models import Agreement, Ask
from mcp_bridge.household.store import Once, system
from mcp_bridge.household.tasks.calendar_slots import TaskSlot
from mcp_bridge.storage import jobs

T = TypeVar("T")


def decline(
    services: Services,
    actor: Actor,
    action: str,
    find: Callable[[Act], str],
    present: Callable[[Act, Agreement], T],
    *,
    note: str | None = None,
    once: Once | None = None,
) -> T:
    """Decline the request whose ID `find` returns, and return what `present` makes of it."""
    questions = CalendarQuestions()
    # The change below refuses too, unless it is a repeated call that gets its first result again.
    with suppress(Refusal), services.store.reading(actor) as act:
        ask = asks.to_answer(act, find(act))[0]
        if ask.state == Asked.INVITED:
            questions = kind_of(ask.agreement).next_candidates(act, ask.agreement)
    calendars = ask_calendars(services, questions)
    declined: list[Agreement] = []

    def decline_now(act: Act) -> T:
        declined[:] = [engine.decline(act, find(act), calendars, note)]  # It may run twice.
        return present(act, declined[0])

    result = services.store.change(actor, action, decline_now, once=once)
    for agreement in declined:
        solving.replan_if_off(services, agreement)
    return result


def ask_now(
    services: Services, actor: Actor, handoff_id: str, person: str | None, once: Once | None = None
) -> HandoffResult:
    """Ask another person to take a handoff, without waiting for those who are being asked."""
    questions = CalendarQuestions()
    with suppress(Refusal), services.store.reading(actor) as act:  # The change refuses too.
        questions = hurrying.calendar_questions(act, handoff_id, person)
    calendars = ask_calendars(services, questions)
    return services.store.change(
        actor,
        "ask_next_now",
        lambda act: hurrying.ask_now(act, handoff_id, person, calendars),
        once=once,
    )


def answer_due(services: Services, job: jobs.Job) -> None:
    """Close an ask whose time has run out. This is the handler of `ANSWER_DUE` jobs."""
    household_id, ask_id = job.payload["household_id"], job.payload["ask_id"]
    with services.db.read() as session:
        if session.get(Ask, ask_id) is None:  # The household has been erased.
            return
    with services.store.reading(system(household_id)) as act:
        ask = act.session.get_one(Ask, ask_id)
        if ask.state != Asked.INVITED:
            return
        questions = kind_of(ask.agreement).next_candidates(act, ask.agreement)
    calendars = ask_calendars(services, questions)

    def expire(act: Act) -> None:
        ask = act.session.get_one(Ask, ask_id)
        if jobs.finish(act.session, job) and ask.state == Asked.INVITED:
            engine.expire(act, ask, calendars)

    services.store.change_by_clock(household_id, expire)


def ask_calendars(services: Services, questions: CalendarQuestions) -> CalendarAnswers:
    """Put questions to members' calendars. Call this outside any transaction."""
    candidates = services.availability.check_all(questions.candidates, questions.times)
    asked = [(gain, slot) for gain in questions.gains for slot in gain.times]
    answers = services.availability.check_each(
        [AvailabilityQuestion(gain.member_id, *slot) for gain, slot in asked]
    )
    gains: dict[str, dict[TaskSlot, Answer]] = {}
    for (gain, slot), answer in zip(asked, answers, strict=True):
        is_freed = answer.status == "busy" and _is_freed(services, gain, slot)
        gains.setdefault(gain.task_id, {})[slot] = Answer(status="unknown") if is_freed else answer
    parts = [ask_calendars(services, part) for part in questions.parts]
    return CalendarAnswers(candidates, gains, parts)


def _is_freed(services: Services, gain: Gain, slot: TaskSlot) -> bool:
    """Return True if all that makes a member busy then is tasks that they would lose or move."""
    if gain.freed is None:
        return False
    start, end, covers = gain.freed
    calendar = services.availability.free_windows([gain.member_id], start, end)[gain.member_id]
    in_the_way = [busy for busy in calendar.busy if busy.start < slot.end and slot.start < busy.end]
    return bool(in_the_way) and all(map(covers, in_the_way))

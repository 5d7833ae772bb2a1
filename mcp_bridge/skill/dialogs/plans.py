"""Replanning by voice. The solver runs before the read-back; a yes only puts it on the page."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from mcp_bridge.contract.care import MessageResult
from mcp_bridge.contract.household import TaskView
from mcp_bridge.contract.plans import Change, MoveCheck, PlanView
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.language.tasks import best_fits
from mcp_bridge.skill.bridge import ToolRefused, ignoring_refusal
from mcp_bridge.skill.dialogs import messages
from mcp_bridge.skill.finding import falls_on, no_such_task, pick
from mcp_bridge.skill.lists import is_over, upcoming, waiting_cards
from mcp_bridge.skill.missing import ask_for_missing
from mcp_bridge.skill.replies import Reply, ask_for, confirm, say
from mcp_bridge.skill.routing import answer, call_tool, later, on, step, yes_would_run
from mcp_bridge.skill.speech.conversation import SHALL_I_GO_AHEAD
from mcp_bridge.skill.speech.phrases import length, quoted
from mcp_bridge.skill.speech.tasks import days_meant, title_and_time
from mcp_bridge.skill.turn import Turn

AWAITS_APPROVAL = "Nothing has changed yet. The plan needs your approval on your Family Relay page."
NO_REGULAR_ABSENCE = (
    "I can plan around one absence or delay, but not one that repeats, so nothing has changed. "
    "Regular busy times go in the calendar on your page."
)

_PLAN_TOOLS = ("propose_change", "undo_last_plan", "commit_plan")
_JUST_BEGUN = timedelta(minutes=30)
_UNTIL = frozenset(("until", "till", "til", "by", "before"))


def propose(turn: Turn, meaning: Meaning, **change: Any) -> Reply:
    """Have the day planned around one more change, and read the plan back."""
    change |= {"others": meaning.also or None, "replace_last": meaning.corrects or None}
    return _read_back(turn.write("propose_change", PlanView, **change))


def _read_back(plan: PlanView) -> Reply:
    if plan.status != "proposed":  # Impossible, or unneeded: there is nothing to say yes to.
        offers = "You can choose on your Plans page." if plan.offers else ""
        return say(plan.sentence, offers, page=plan.url)
    return confirm(
        plan.sentence,
        question="Shall I put this plan on your page to approve?",
        yes=later(_commit, plan_id=plan.id, revision=plan.revision),
        draft=plan.proposal_id,
    )


@step
def _commit(turn: Turn, *, plan_id: str, revision: int) -> Reply:
    try:
        return say(turn.write("commit_plan", PlanView, plan_id=plan_id, revision=revision).sentence)
    except ToolRefused as refusal:
        if refusal.code != "approval_required":
            raise
        return say(AWAITS_APPROVAL, page=refusal.approval_url)


@on(Kind.LATE)
def late(turn: Turn, meaning: Meaning) -> Reply:
    """Offer to tell whoever waits for the speaker's task. If nobody does, or on a no, replan."""
    if meaning.on and meaning.on.every:
        return say(NO_REGULAR_ABSENCE)
    who, minutes = meaning.about or turn.me, meaning.minutes or 0
    theirs = [t for t in upcoming(turn) if t.owner == who and t.start and not is_over(turn, t)]
    theirs.sort(key=lambda task: task.start or turn.now)
    on = meaning.on and replace(meaning.on, start=None, clock=None)
    then = [task for task in theirs if falls_on(task, on)]
    named = best_fits(meaning.title, then) if meaning.title else []
    opens, _ = (on and on.window(turn.now.tzinfo)) or (turn.now, None)
    task = next(iter(named or [t for t in then if on and t.start and t.start >= opens]), None)
    if task is None and not (turn.day_of(opens) == turn.today and opens <= turn.now):
        has = f"{meaning.about} has" if meaning.about else "You have"
        return say(
            f"{has} no task with a time{days_meant(meaning.on, turn.now)}, so there's nothing to "
            "replan, and nobody has been told. You can ask me to tell someone."
        )
    change: dict[str, Any] = {"kind": "late", "person": meaning.about, "minutes": meaning.minutes}
    opening = ""
    if task and task.start and not (task is theirs[0] and turn.day_of(task.start) == turn.today):
        # For any task but the next, being late is being out as the task begins.
        end = task.start + timedelta(minutes=minutes)
        change = {"kind": "out", "person": meaning.about, "start": task.start, "end": end}
        opening = f"That's {length(minutes)} late for {title_and_time(task, turn.now)}."
    awaited = task or _next_today(turn, meaning)
    is_replanning = meaning.also or yes_would_run(turn, _commit) or has_waiting_plan(turn)
    if awaited and who == turn.me and not is_replanning and _is_awaited(turn, awaited):
        return _offer_to_tell(turn, awaited, minutes, change)
    return propose(turn, meaning, **change).with_opening(opening)


def _next_today(turn: Turn, meaning: Meaning) -> TaskView | None:
    """Return the speaker's task that has only just begun, or else their next one today."""
    today = [
        task
        for task in turn.household.tasks
        if (task.owner, task.state, task.day) == (turn.me, "open", turn.today)
        and task.start
        and (turn.now - task.start <= _JUST_BEGUN or not is_over(turn, task))
    ]
    return next(iter(best_fits(meaning.title, today) or today), None)


def _is_awaited(turn: Turn, task: TaskView) -> bool:
    adults = {member.name for member in turn.household.members if member.can_be_asked} - {turn.me}
    is_paid = turn.household.me.role == "helper"
    return is_paid or not adults.isdisjoint([task.asker, *task.about])


def _offer_to_tell(turn: Turn, task: TaskView, minutes: int, change: dict[str, Any]) -> Reply:
    draft = turn.write("propose_late_message", MessageResult, task_id=task.id, minutes=minutes)
    reply = messages.read_back(draft).with_closing("For a new plan instead, say no.")
    assert reply.confirmation
    or_replan = reply.confirmation.model_copy(update={"no": later(_replan, change=change)})
    return replace(reply, confirmation=or_replan)


@step
def _replan(turn: Turn, *, change: dict[str, Any]) -> Reply:
    reply = _read_back(turn.write("propose_change", PlanView, **change))
    return reply.with_opening("No message has gone.")


@on(Kind.OUT)
def out(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.when and meaning.when.every:
        return say(NO_REGULAR_ABSENCE)
    if children := _children_out_all_day(turn, meaning):
        return answer(turn, Meaning(Kind.OFF_SCHOOL, people=children, when=meaning.when))
    start, end = _start_and_end(turn, meaning)
    if meaning.minutes and not end:
        end = (start or turn.now) + timedelta(minutes=meaning.minutes)
    reply = propose(turn, meaning, kind="out", person=meaning.about, start=start, end=end)
    if meaning.may_be_a_question:
        return reply.with_opening("I'm going only by what you just said.")
    return reply


def _children_out_all_day(turn: Turn, meaning: Meaning) -> tuple[str, ...]:
    """Return those who are out, if all are children: "Mia's off sick" is about her runs."""
    when, named = meaning.when, (meaning.about or turn.me, *meaning.also)
    children = {member.name for member in turn.outline.members if member.role == "child"}
    is_part_of_a_day = meaning.minutes or (when and (when.clock or when.part))
    return named if children.issuperset(named) and not is_part_of_a_day else ()


@on(Kind.TAKES)
def change_length(turn: Turn, meaning: Meaning) -> Reply:
    task = pick(turn, meaning, upcoming(turn), lambda task: task.start is not None)
    minutes = meaning.minutes or 0
    if task is None:
        if not (added := _task_only_in_plan(turn, meaning)):
            return no_such_task(turn, meaning)
        minutes += (added.minutes or 0) if meaning.extra else 0
        return propose(turn, meaning, kind="takes", task=added.title, minutes=minutes)
    if meaning.extra:
        if task.minutes is None:
            whole = replace(meaning, minutes=None, extra=False)
            return ask_for(Need.MINUTES, whole, "How long will it take in all?")
        minutes += task.minutes
    if task.start:
        return propose(turn, meaning, kind="takes", task=task.id, minutes=minutes)
    return confirm(  # A task with no time is in no plan, so it is simply edited.
        f"I'll note that {quoted(task.title)} takes {length(minutes)}.",
        question=SHALL_I_GO_AHEAD,
        yes=call_tool("update_task", task_id=task.id, minutes=minutes),
    )


def _task_only_in_plan(turn: Turn, meaning: Meaning) -> Change | None:
    """Return the latest length of a named task that the speaker's waiting plan would add."""
    plan = _newest_plan(turn) if meaning.title else None
    if not (plan and plan.author == turn.me and plan.status in ("proposed", "waiting", "asking")):
        return None
    fits = best_fits(meaning.title, [move for move in plan.moves if move.before is None])
    return next(
        (c for c in reversed(plan.changes) if fits and c.minutes and c.title == fits[0].title), None
    )


@on(Kind.ADD_TO_PLAN)
def fit_in(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.minutes is None:
        return ask_for_missing(turn, meaning, Need.MINUTES)
    start, end = _start_and_end(turn, meaning)
    added = {"title": meaning.title, "minutes": meaning.minutes, "start": start, "end": end}
    return propose(turn, meaning, kind="added", **added)


def has_waiting_plan(turn: Turn) -> bool:
    return any(card.kind == "plan" for card in waiting_cards(turn, "approve"))


def move_needs_a_plan(turn: Turn, task: TaskView, start: datetime) -> bool:
    """Return True if the move would disturb other tasks, or a plan is being read back."""
    if yes_would_run(turn, _commit):
        return True
    return turn.read("check_move", MoveCheck, task_id=task.id, start=start).needs_plan


def undo(turn: Turn) -> Reply:
    """Withdraw the speaker's plan if it has not taken effect, or else plan to undo the last one."""
    return _offer_withdrawal(turn) or _read_back(turn.write("undo_last_plan", PlanView))


def withdraw_if_meant(turn: Turn, meaning: Meaning) -> Reply | None:
    is_it = not meaning.title and turn.last_changed_by(*_PLAN_TOOLS)
    return _offer_withdrawal(turn) if is_it or _names_the_plan(meaning) else None


def _offer_withdrawal(turn: Turn) -> Reply | None:
    plan = _newest_plan(turn)
    if not (plan and plan.author == turn.me and plan.status in ("waiting", "asking")):
        return None
    return confirm(
        "Your plan has not taken effect. I'll call it off, and tell anyone who was asked.",
        question=SHALL_I_GO_AHEAD,
        yes=call_tool("withdraw_plan", plan_id=plan.id),
    )


def decline_task_in_plan(turn: Turn, meaning: Meaning) -> Reply | None:
    """Read "I can't do the pickup" as declining, if a plan asks the speaker to do the pickup."""
    cards = best_fits(meaning.title, waiting_cards(turn, "accept"))
    if not cards or any(card.kind != "plan" for card in cards):
        return None
    return confirm(
        f"I'll decline {quoted(cards[0].title)}, which {cards[0].asker}'s plan asks of you.",
        question=SHALL_I_GO_AHEAD,
        yes=later(_decline, title=cards[0].title),
    )


@step
def _decline(turn: Turn, *, title: str) -> Reply:
    plan = turn.write("decline_plan", PlanView, task=title)
    return say(f"You've declined, so no task has changed. I'm letting {plan.author} know.")


def progress_if_meant(turn: Turn, meaning: Meaning) -> Reply | None:
    """Say how the newest plan stands. Return None if the question is about something else."""
    is_named = _names_the_plan(meaning)
    plan = _newest_plan(turn) if is_named or turn.last_changed_by(*_PLAN_TOOLS) else None
    if plan is None:
        return None
    moves = best_fits(meaning.title, plan.moves)
    if is_named or any(move.after and meaning.about in (None, move.after.owner) for move in moves):
        return say(AWAITS_APPROVAL if plan.status == "waiting" else plan.sentence, page=plan.url)
    return None


def correct_last_change(turn: Turn, meaning: Meaning) -> Reply | None:
    """Plan again with another length, time or name. Return None unless a plan was last changed."""
    recent = turn.household.recent
    if not (recent and recent.subject_id and recent.tool in _PLAN_TOOLS):
        return None
    changes = turn.read("get_plan", PlanView, plan_id=recent.subject_id).changes
    if not changes or not (instead := _corrected_fields(turn, meaning, changes[-1])):
        return None
    return propose(turn, replace(meaning, corrects=True), **dict(changes[-1]) | instead)


def _corrected_fields(turn: Turn, meaning: Meaning, last: Change) -> dict[str, Any]:
    if meaning.minutes and last.minutes:
        return {"minutes": meaning.minutes}
    if meaning.minutes and last.kind == "out" and last.start:
        return {"end": last.start + timedelta(minutes=meaning.minutes)}
    if meaning.when and (times := _corrected_times(turn, meaning, last)):
        return times
    return {"person": meaning.people[0]} if meaning.people and last.person else {}


def _corrected_times(turn: Turn, meaning: Meaning, last: Change) -> dict[str, datetime | None]:
    """Let a clock time replace the one time that mattered, and a day or a span replace both."""
    when = meaning.when
    assert when
    if last.kind in ("out", "added") and (when.end or not when.clock):
        start, end = _start_and_end(turn, meaning)
        return {"start": start, "end": end} if end else {}
    ends = last.kind in ("out", "due")
    if not (was := last.end if ends else last.start):
        return {}
    was = was.astimezone(turn.now.tzinfo)
    if ends and when.clock:
        was -= timedelta(minutes=1)  # Midnight ends the day before.
    if (moment := when.applied_to(was)) is None:
        return {}
    return {"end": moment} if ends else {"start": moment, "end": None}


def _newest_plan(turn: Turn) -> PlanView | None:
    with ignoring_refusal("not_found"):
        return turn.read("get_plan", PlanView)
    return None


def _names_the_plan(meaning: Meaning) -> bool:
    return meaning.title.split()[-1:] == ["plan"]


def _start_and_end(turn: Turn, meaning: Meaning) -> tuple[datetime | None, datetime | None]:
    """Return the span that was said. "At five" has no end, and "by five" has no start."""
    when = meaning.when
    window = when and when.window(turn.now.tzinfo)
    if not when or not window:
        return None, None
    start, end = window
    if end > start:
        return start, end
    said = when.words.split()
    if not (when.deadline or _UNTIL.intersection(said)):
        return start, None
    # "Until noon tomorrow" begins now, and "tomorrow until noon" tomorrow.
    names_a_day_first = _UNTIL.intersection(said[1:]) and said[0] not in (*_UNTIL, "up")
    return (datetime.combine(end, time(), end.tzinfo) if names_a_day_first else None), end

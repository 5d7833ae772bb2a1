"""Answers what is on, what is not covered and who is coming, from the turn's one read."""

from dataclasses import replace
from datetime import datetime, timedelta

from mcp_bridge.common.wording import counted
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.language.names import fold
from mcp_bridge.language.when import When
from mcp_bridge.skill import lists
from mcp_bridge.skill.replies import EarlyReply, Reply, listing, say
from mcp_bridge.skill.routing import on
from mcp_bridge.skill.speech.phrases import sentence
from mcp_bridge.skill.speech.tasks import days_meant, describe_notes, describe_task, title_and_time
from mcp_bridge.skill.turn import Turn

OUT_OF_VIEW = "Name a day or a week. I can see from a week ago to two weeks ahead."

_CALLING_IN = ("visit", "pop in", "pop round", "come", "call round", "drop in", "look in")


@on(Kind.AGENDA)
def agenda(turn: Turn, meaning: Meaning) -> Reply:
    on, about = _days_asked_about(turn, meaning), meaning.about
    opens, closes = _span(turn, on)
    with_untimed = opens <= turn.now < closes
    tasks = [
        task
        for task in lists.all_in_view(turn)
        if about in (None, task.owner)
        and (_within(turn, task, on) if task.start else with_untimed and task.state == "open")
    ]
    days = days_meant(on, turn.now)
    if tasks:
        return _list_tasks(turn, f"{counted(len(tasks), 'task')}{days}.", tasks, on)
    who = "There are" if about is None else "You have" if about == turn.me else f"{about} has"
    return say(f"{who} no tasks{days}.")


@on(Kind.FREE)
def free(turn: Turn, meaning: Meaning) -> Reply:
    """List tasks only. A calendar is private, and is consulted only about a request."""
    if meaning.about == turn.me:
        limit = "I haven't looked at your calendar, only at tasks."
    elif meaning.about is None:
        limit = "I haven't looked at anyone's calendar, so I can't say who is free."
    else:
        limit = (
            f"I haven't looked at {meaning.about}'s calendar, so I can't say whether they're free."
        )
    return agenda(turn, meaning).with_opening(limit)


@on(Kind.UNCOVERED)
def uncovered(turn: Turn, meaning: Meaning) -> Reply:
    on = meaning.on and _days_asked_about(turn, meaning)
    tasks = [
        task
        for task in lists.upcoming(turn)
        if not task.covered and (on is None or task.start is None or _within(turn, task, on))
    ]
    if on is None:
        tasks += turn.household.also_uncovered
    days, count = days_meant(on, turn.now), len(tasks)
    if tasks:
        opening = f"{counted(count, 'task')} {'is' if count == 1 else 'are'} not covered{days}."
        return _list_tasks(turn, opening, tasks, on)
    unapproved = len(lists.waiting_cards(turn, "approve"))
    waiting = f"Your page has {counted(unapproved, 'thing')} to approve." if unapproved else ""
    return say(f"No task is marked as needing cover{days}.", waiting)


@on(Kind.VISITS)
def visits(turn: Turn, meaning: Meaning) -> Reply:
    on, host = _days_asked_about(turn, meaning), meaning.people[0] if meaning.people else turn.me
    if meaning.about:
        return _visits_by(turn, meaning.about, meaning)
    agreed = [
        task
        for task in _soonest_first(lists.all_in_view(turn))
        if task.covered and _is_visit(turn, task, host)
    ]
    if then := [task for task in agreed if _within(turn, task, on)]:
        return listing("", [_describe_visit(turn, task) for task in then])
    ahead = [task for task in agreed if task.start and task.start > turn.now and not meaning.on]
    next_one = f"The next: {_describe_visit(turn, ahead[0])}" if ahead else ""
    return say(f"Nobody has said yes yet to a visit{days_meant(on, turn.now)}.", next_one)


def _visits_by(turn: Turn, visitor: str, meaning: Meaning) -> Reply:
    """List one person's visits: with no day, today's or the next; with no host, to the speaker."""
    on, today = meaning.on, _today(turn)
    if on:
        on = replace(on, start=None, clock=None, day=on.day or (on.start or turn.now).date())
    theirs = [
        task
        for task in _soonest_first(lists.all_in_view(turn))
        if task.owner == visitor
        and (
            _within(turn, task, on or today)
            or (on is None and task.state == "open" and not lists.is_over(turn, task))
        )
    ]
    others = [member.name for member in turn.household.members if member.name != turn.me]
    for hosts in [list(meaning.people)] if meaning.people else [[turn.me], others]:
        if calls := [t for t in theirs if any(_is_visit(turn, t, host) for host in hosts)]:
            meant = calls if on else [t for t in calls if _within(turn, t, today)] or calls[:1]
            return listing("", [_describe_visit(turn, task) for task in meant])
    days = days_meant(on, turn.now) or " in the next two weeks"
    return listing(
        f"I can't see a visit that {visitor} has said yes to{days}.",
        [describe_task(t, turn.me, turn.now) for t in theirs if _within(turn, t, on or today)],
    )


def _is_visit(turn: Turn, task: TaskView, host: str) -> bool:
    """Return True for another's task that names the host, or else looks like a visit to them."""
    if task.owner == host or fold(task.title).startswith(("ring ", "phone ", "text ")):
        return False
    if mentioned := lists.members_named_in(turn, task):
        return host in mentioned
    by_a_carer = any(m.name == task.owner and m.role == "helper" for m in turn.household.members)
    return task.asker == host or by_a_carer or fold(task.title).startswith(_CALLING_IN)


def _describe_visit(turn: Turn, task: TaskView) -> str:
    state = task.status if task.state == "open" else "it's reported done"
    who, remark = "You" if task.owner == turn.me else task.owner, sentence(state) if state else ""
    return f"{who}, for {title_and_time(task, turn.now)}. {remark}".strip()


def _list_tasks(turn: Turn, opening: str, tasks: list[TaskView], on: When | None) -> Reply:
    day_said = on.day if on and not on.last_day else None
    items = [describe_task(task, turn.me, turn.now, day_said) for task in _soonest_first(tasks)]
    if len(tasks) == 1:
        turn.memory.subject = tasks[0].id
        items.append(describe_notes(tasks[0]))
    return listing(opening, items)


def _soonest_first(tasks: list[TaskView]) -> list[TaskView]:
    return sorted(tasks, key=lambda task: task.start.timestamp() if task.start else float("inf"))


def _days_asked_about(turn: Turn, meaning: Meaning) -> When:
    """Return the days that were said, or else today. End the dialog if they are out of view."""
    on = meaning.on or _today(turn)
    opens, closes = _span(turn, on)
    ahead, behind = turn.now + timedelta(days=lists.DAYS_IN_VIEW), turn.now - timedelta(days=7)
    if not (on.day or on.start or on.part) or opens > ahead or closes < behind:
        raise EarlyReply(say(OUT_OF_VIEW))
    return on


def _today(turn: Turn) -> When:
    return When("today", day=turn.today)


def _span(turn: Turn, on: When) -> tuple[datetime, datetime]:
    zone = turn.now.tzinfo
    opens, closes = on.window(zone) or _today(turn).window(zone) or (turn.now, turn.now)
    return opens, max(closes, opens + timedelta(minutes=1))


def _within(turn: Turn, task: TaskView, on: When) -> bool:
    """Return True if any part of the task falls in the span that was said."""
    if task.start is None:
        return False
    opens, closes = _span(turn, on)
    end = task.start + timedelta(minutes=task.minutes or 0)
    return task.start < closes and (opens <= task.start or opens < end)

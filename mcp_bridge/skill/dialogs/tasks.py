"""Adding, moving, cancelling and pausing tasks. Nothing is changed before the yes."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from mcp_bridge.common.wording import day, spoken_clock
from mcp_bridge.contract.household import TaskResult, TaskView
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.language.tasks import find_task, is_title_of
from mcp_bridge.language.times import at_clock
from mcp_bridge.language.when import Unclear, When
from mcp_bridge.skill import further, task_times
from mcp_bridge.skill.dialogs import messages, offers, plans, rotas
from mcp_bridge.skill.finding import find_open_task, is_it, pick
from mcp_bridge.skill.lists import AHEAD, all_in_view, day_of, upcoming
from mcp_bridge.skill.missing import ALREADY_PAST, WHICH_DAY, ask_for_missing, ask_until_when
from mcp_bridge.skill.ready_sentences import or_a_call
from mcp_bridge.skill.replies import EarlyReply, Reply, ask_for, confirm, say
from mcp_bridge.skill.routing import call_tool, later, on, step
from mcp_bridge.skill.speech.conversation import SHALL_I_GO_AHEAD
from mcp_bridge.skill.speech.phrases import from_day, on_day, quoted
from mcp_bridge.skill.speech.tasks import TO_TAKE_IT_ON, not_found, schedule, title_and_time
from mcp_bridge.skill.turn import Turn


@on(Kind.ADD_TASK, may_lack_a_time=True)
def add(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.corrects and not meaning.need and (added := _task_just_added(turn)):
        return correct_time(turn, meaning, added)
    if reply := offers.instead_of_adding(turn, meaning):
        return reply
    turn.memory.subject = None
    if not meaning.title:
        return ask_for_missing(turn, meaning, Need.TITLE)
    twin = _find_duplicate(turn, meaning)
    if twin and meaning.when and not meaning.when.start:
        turn.memory.subject = twin.id  # "I'm getting Mia today" may have lost its "if".
        needs_someone = twin.owner != turn.me and not twin.expected
        way_on = TO_TAKE_IT_ON if needs_someone else "To add another, say it with its time."
        return say(_already_listed(turn, twin), way_on)
    if task_times.lacks_a_time(meaning):
        return ask_for_missing(turn, meaning, Need.TIME)
    details = task_times.new_task_arguments(meaning, turn.today)
    start, repeat = details.get("start"), details.get("repeat")
    # An appointment's length decides who could cover it. A routine's is rarely worth a question.
    if start and not repeat and task_times.minutes_of(meaning) is None:
        return ask_for_missing(turn, meaning, Need.MINUTES)
    due = details.get("day")
    due = None if due and details["title"].endswith(day(due)) else due
    when = schedule(start or due, repeat, turn.now, details["minutes"])
    read_back = f"Add {quoted(details['title'])} to your own tasks{when}."
    yes = later(_add, details=details)
    if twin:
        question = "Do you want it a second time?"
        return confirm(_already_listed(turn, twin), read_back, question=question, yes=yes)
    return confirm(read_back, yes=yes)


@step
def _add(turn: Turn, *, details: dict[str, Any]) -> Reply:
    added = turn.write("add_task", TaskResult, **details)
    turn.memory.subject = added.id
    return say(added.sentence)


def _find_duplicate(turn: Turn, meaning: Meaning) -> TaskView | None:
    """Return an open task with the same title, at the time or on the one day that was said."""
    when = meaning.when
    if when and not when.start and (when.unclear is not Unclear.NO_CLOCK or when.every):
        return None
    further.bring_days_into_view(turn, when and replace(when, last_day=None), meaning.title)
    namesakes = [task for task in upcoming(turn) if is_title_of(meaning.title, task.title)]
    if when is None:
        return next((task for task in namesakes if task.day is None), None)
    if when.start:
        return next((task for task in namesakes if task.start == when.start), None)
    return next(iter(find_task("", namesakes, on=when)), None)


def _already_listed(turn: Turn, task: TaskView) -> str:
    whose = "your" if task.owner == turn.me else f"{task.owner}'s"
    return f"{title_and_time(task, turn.now)} is already on {whose} list."


def _task_just_added(turn: Turn) -> TaskView | None:
    further.bring_tasks_into_view(turn, turn.memory.subject)
    return next((t for t in upcoming(turn) if turn.memory.subject and is_it(turn, t)), None)


@on(Kind.MOVE)
def move(turn: Turn, meaning: Meaning) -> Reply:
    task = _find_preferring_own(turn, meaning)
    _refer_to_owner_if_needed(turn, task)
    if meaning.when and meaning.when.every and not _moves_one_weekday(task, meaning):
        return _confirm_new_repeat(turn, meaning, meaning.when, task)
    start = task_times.new_time(task, meaning, turn.now)
    if start is None or task_times.is_past(start, turn.now):
        question, trouble = "What day and time should it move to?", ALREADY_PAST if start else ""
        return ask_for(Need.TIME, replace(meaning, when=None), question, after=trouble)
    if (meaning.when and meaning.when.every) or task_times.means_whole_series(task, meaning):
        return _confirm_new_time(turn, task, start, whole_series=True)
    if isinstance(start, datetime) and _needs_a_plan(turn, task, start):
        return plans.propose(turn, meaning, kind="moves", task=task.id, start=start)
    whose = f"{task.owner}'s task " if task.asker else ""
    to = schedule(start, None, turn.now).strip().removeprefix("on ")
    once = ", just this once" if task.series_id else ""
    return confirm(
        f"Move {whose}{title_and_time(task, turn.now)} to {to}{once}.",
        yes=call_tool("update_task", task_id=task.id, start=start, whole_series=False),
    )


def _needs_a_plan(turn: Turn, task: TaskView, start: datetime) -> bool:
    is_near = _is_in_reach_of_a_plan(turn, task) and start - turn.now < AHEAD
    return is_near and plans.move_needs_a_plan(turn, task, start)


def _moves_one_weekday(task: TaskView, meaning: Meaning) -> bool:
    """Return True for "move Tuesday's swim to Wednesdays", of a series that has other days too."""
    has_others = task.repeat is not None and len(task.repeat.weekdays) > 1
    return has_others and meaning.on is not None and bool(meaning.on.day or meaning.on.every)


def _confirm_new_repeat(turn: Turn, meaning: Meaning, when: When, task: TaskView) -> Reply:
    """Answer "move swimming to every Wednesday". Its time and last day stay, if unsaid."""
    if task.start and not when.times:
        clock = (when.applied_to(task.start.astimezone(turn.now.tzinfo)) or task.start).time()
        when = at_clock(when, clock, turn.now)
    if not (when.start or when.may_be_untimed):
        return ask_for_missing(turn, replace(meaning, when=when), Need.TIME)
    said = task_times.new_task_arguments(replace(meaning, when=when), turn.today)
    start, repeat = said.get("start") or said["day"], said["repeat"]
    if task.repeat is None:
        if task.owner != turn.me or task.asker:
            return say(
                f"{quoted(task.title)} was agreed just once. Ask for a repeat as a new request."
            )
        details = said | {"title": task.title, "minutes": task.minutes, "place": task.place}
        yes = later(
            _replace_with_series, task_id=task.id, details=details | {"about": task.about or None}
        )
    else:
        if not repeat.last_day:
            repeat.last_day = task.repeat.last_day
            repeat.times_on_last_day = task.repeat.times_on_last_day
        if not (meaning.when and meaning.when.clock) and repeat.every != "hour":
            repeat.times = task.repeat.times
        yes = call_tool("update_task", task_id=task.id, start=start, repeat=repeat)
    return confirm(
        f"Change {quoted(task.title)} to be{schedule(start, repeat, turn.now)}.", yes=yes
    )


@step
def _replace_with_series(turn: Turn, *, task_id: str, details: dict[str, Any]) -> Reply:
    """The series is added first, so that a refusal leaves the single task as it was."""
    added = _add(turn, details=details)
    cancelled = turn.write("update_task", TaskResult, task_id=task_id, cancelled=True)
    return (
        added
        if cancelled.applied
        else added.with_closing(
            "The single one stays until you approve cancelling it on your page."
        )
    )


def correct_time(turn: Turn, meaning: Meaning, task: TaskView) -> Reply:
    """Give a task that was just added or moved the time or length that was really meant."""
    if meaning.when and meaning.when.every and _is_another_repeat(turn, meaning, task):
        return _confirm_new_repeat(turn, meaning, meaning.when, task)
    whole_series = bool(task.series_id) and turn.last_changed_by("add_task")
    start = task_times.new_time(task, meaning, turn.now) if meaning.when else task.start or task.day
    if whole_series and start and task_times.is_past(start, turn.now):  # Begin with the next.
        others = (t for t in upcoming(turn) if t.series_id == task.series_id and t.id != task.id)
        start = task_times.new_time(next(others, task), meaning, turn.now)
    if start is None or task_times.is_past(start, turn.now):
        return move(turn, Meaning(Kind.MOVE, when=meaning.when))
    minutes = task_times.minutes_of(meaning) or task.minutes
    return _confirm_new_time(turn, task, start, whole_series=whole_series, minutes=minutes)


def _is_another_repeat(turn: Turn, meaning: Meaning, task: TaskView) -> bool:
    """Return True if a correction changes how the task repeats, and not only when it begins."""
    said = task_times.repeat_of(meaning, turn.today)
    if said is None or task.repeat is None:
        return True
    unmoved = {"weekdays", "last_day"}
    return said.model_dump(exclude=unmoved) != task.repeat.model_dump(exclude=unmoved) or (
        len(said.weekdays) != len(task.repeat.weekdays)
        or bool(said.last_day) > bool(task.repeat.last_day)
    )


def _confirm_new_time(
    turn: Turn, task: TaskView, start: date, *, whole_series: bool, minutes: int | None = None
) -> Reply:
    repeat = task.repeat if whole_series else None
    if repeat and repeat.times and task.start and isinstance(start, datetime):
        times = {start.time(), *(set(repeat.times) - {task.start.time()})}  # The others stay.
        repeat = repeat.model_copy(update={"times": sorted(times)})
        return confirm(
            f"Change {quoted(task.title)} to be{schedule(start, repeat, turn.now)}.",
            yes=call_tool("update_task", task_id=task.id, start=start, repeat=repeat),
        )
    to = start.date() if isinstance(start, datetime) else start
    was = day_of(turn, task) or to
    if repeat and was != to:
        # The series' last day may move too, so that is left for the result to say.
        repeat = repeat.with_weekday_moved(was, to).model_copy(update={"last_day": None})
    return confirm(
        f"Change {quoted(task.title)} to be{schedule(start, repeat, turn.now, minutes)}.",
        yes=call_tool(
            "update_task", task_id=task.id, start=start, minutes=minutes, whole_series=whole_series
        ),
    )


@on(Kind.SKIP)
def skip(turn: Turn, meaning: Meaning) -> Reply:
    if reply := _end_series_if_meant(turn, meaning):
        return reply
    task = _find_preferring_own(turn, meaning)
    if task.series_id and meaning.on and meaning.on.last_day:
        if meaning.on.every and not task_times.names_all_days(task, meaning.on):
            return ask_for(Need.TIME, replace(meaning, on=None), WHICH_DAY)
        return pause(turn, Meaning(Kind.PAUSE, title=task.title, when=meaning.on))
    return _confirm_cancelling_once(turn, task)


@on(Kind.CANCEL_TASK)
def cancel(turn: Turn, meaning: Meaning) -> Reply:
    """Answer "the library visit is cancelled", which may free time for the day's plan."""
    if reply := _end_series_if_meant(turn, meaning) or messages.discard_if_meant(turn, meaning):
        return reply
    task = find_open_task(turn, meaning, lambda task: task.owner == turn.me)
    _refer_to_owner_if_needed(turn, task)
    if task.series_id and meaning.on and meaning.on.last_day:
        return skip(turn, meaning)
    if not _is_in_reach_of_a_plan(turn, task):
        once = ", just that once" if task.series_id else ""
        return confirm(
            f"I'll cancel {title_and_time(task, turn.now)}{once}.",
            question=SHALL_I_GO_AHEAD,
            yes=call_tool("update_task", task_id=task.id, cancelled=True),
        )
    reply = plans.propose(turn, meaning, kind="cancelled", task=task.id)
    if meaning.may_be_a_question:
        reply = reply.with_opening(f"So far, {title_and_time(task, turn.now)} is still on.")
    if task.series_id and reply.confirmation and not meaning.on:
        return reply.with_closing(
            "That's just the once. To end the repeat, say cancel it for good."
        )
    return reply


def _refer_to_owner_if_needed(turn: Turn, task: TaskView) -> None:
    """End the dialog by offering a call, if a speaker with no page has news of another's task."""
    may_change = turn.me in (task.owner, task.asker) or turn.outline.me.role == "organiser"
    if not (may_change or turn.memory.has_page):
        unchanged = f"{title_and_time(task, turn.now)} is {task.owner}'s, so I haven't changed it."
        raise EarlyReply(or_a_call(turn, unchanged, people=[task.owner]))


def _end_series_if_meant(turn: Turn, meaning: Meaning) -> Reply | None:
    """Answer "stop the school run", and "cancel it every weekday" if those are all of its days."""
    said, task = meaning.on, None
    if meaning.for_good or (said and said.every and not said.last_day):
        with suppress(EarlyReply):  # The caller searches again, and asks or explains.
            task = _find_preferring_own(turn, meaning)
    if task is None or not task_times.means_whole_series(task, meaning):
        return None
    just_the_once = turn.previous and turn.previous.kind is Kind.CANCEL_TASK and turn.interrupted
    if just_the_once and just_the_once.draft:
        turn.discard_draft(just_the_once.draft)
    return rotas.confirm_ending(turn, task) or _confirm_ending_series(task)


def cancel_task_just_added(turn: Turn, meaning: Meaning) -> Reply:
    task = _task_just_added(turn)
    if task is None:
        return say(not_found(meaning, turn.now))
    return _confirm_ending_series(task) if task.series_id else _confirm_cancelling_once(turn, task)


def _confirm_cancelling_once(turn: Turn, task: TaskView) -> Reply:
    what = title_and_time(task, turn.now)
    read_back = f"Skip {what}, just that once." if task.series_id else f"Cancel {what}."
    return confirm(read_back, yes=call_tool("update_task", task_id=task.id, cancelled=True))


def _confirm_ending_series(task: TaskView) -> Reply:
    once_a_day = not (task.repeat and task.repeat.has_times)
    at = f" at {spoken_clock(task.start)}" if task.start and once_a_day else ""
    return confirm(
        f"Cancel {quoted(task.title)} for good, so that it no longer repeats{at}.",
        yes=call_tool("update_task", task_id=task.id, cancelled=True, whole_series=True),
    )


@on(Kind.PAUSE)
def pause(turn: Turn, meaning: Meaning) -> Reply:
    task = find_open_task(turn, meaning, lambda t: bool(t.series_id) and t.owner == turn.me)
    if not task.series_id:
        return say(f"{quoted(task.title)} doesn't repeat. You can move it or skip it.")
    today, when = turn.today, meaning.when
    if when and not when.last_day:
        when = replace(when, day=today, last_day=when.day)
    if when is None or (off := task_times.days_off(when, today)) is None:
        return ask_until_when(meaning)
    since, back = off
    days = f"{from_day(since, today)}, and start again {on_day(back, today)}"
    yes = call_tool("pause_series", task_id=task.id, since=since, until=back)
    return confirm(f"Pause {quoted(task.title)}{days}.", yes=yes)


@on(Kind.RESUME)
def resume(turn: Turn, meaning: Meaning) -> Reply:
    repeats = [task for task in all_in_view(turn) if task.series_id]
    task = pick(turn, meaning, [*repeats, *turn.household.paused])
    if task is None:
        return say(not_found(meaning, turn.now))
    yes = call_tool("pause_series", task_id=task.id, until=turn.today)
    return confirm(f"Start {quoted(task.title)} again from today.", yes=yes)


def _is_in_reach_of_a_plan(turn: Turn, task: TaskView) -> bool:
    """Return False for an untimed, old or far task, which is in no plan and is simply edited."""
    return task.start is not None and turn.today <= turn.day_of(task.start) <= turn.today + AHEAD


def _find_preferring_own(turn: Turn, meaning: Meaning) -> TaskView:
    """Find an open task. With no title, one that the speaker asked for counts as their own."""
    if meaning.title:
        return find_open_task(turn, meaning, lambda task: task.owner == turn.me)
    return find_open_task(turn, meaning, lambda task: turn.me in (task.owner, task.asker))

"""Adding, moving, cancelling and pausing tasks. Nothing is changed before the yes."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from mcp_bridge.common.wording import spoken_clock
from mcp_bridge.contract.household import TaskResult, TaskView
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.language.tasks import find_task, is_title_of
from mcp_bridge.language.when import Unclear
from mcp_bridge.skill import task_times
from mcp_bridge.skill.dialogs import messages, plans
from mcp_bridge.skill.finding import find_open_task, is_it, pick
from mcp_bridge.skill.lists import all_in_view, upcoming
from mcp_bridge.skill.missing import ALREADY_PAST, WHICH_DAY, ask_for_missing, ask_until_when
from mcp_bridge.skill.replies import EarlyReply, Reply, ask_for, confirm, say
from mcp_bridge.skill.routing import call_tool, later, on, step
from mcp_bridge.skill.speech.conversation import SHALL_I_GO_AHEAD
from mcp_bridge.skill.speech.phrases import from_day, moment, on_day, quoted
from mcp_bridge.skill.speech.tasks import TO_TAKE_IT_ON, not_found, schedule, title_and_time
from mcp_bridge.skill.turn import Turn


@on(Kind.ADD_TASK, may_lack_a_time=True)
def add(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.corrects and not meaning.need and (added := _task_just_added(turn)):
        return correct_time(turn, meaning, added)
    turn.memory.subject = None
    if not meaning.title:
        return ask_for_missing(turn, meaning, Need.TITLE)
    twin = _find_duplicate(turn, meaning)
    if twin and meaning.need is Need.TIME:
        turn.memory.subject = twin.id  # "I'm getting Mia today" may have lost its "if".
        needs_someone = twin.owner != turn.me and not twin.covered
        way_on = TO_TAKE_IT_ON if needs_someone else "To add another, say it with its time."
        return say(_already_listed(turn, twin), way_on)
    if task_times.lacks_a_time(meaning):
        return ask_for_missing(turn, meaning, Need.TIME)
    details = task_times.new_task_arguments(meaning)
    start, repeat = details.get("start"), details.get("repeat")
    # An appointment's length decides who could cover it. A routine's is rarely worth a question.
    if start and not repeat and task_times.minutes_of(meaning) is None:
        return ask_for_missing(turn, meaning, Need.MINUTES)
    when = schedule(start, repeat, turn.now, details["minutes"])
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
    namesakes = [task for task in upcoming(turn) if is_title_of(meaning.title, task.title)]
    if when is None or when.start:
        return next((t for t in namesakes if t.start == (when.start if when else None)), None)
    return next(iter(find_task("", namesakes, on=when)), None)


def _already_listed(turn: Turn, task: TaskView) -> str:
    whose = "your" if task.owner == turn.me else f"{task.owner}'s"
    return f"{title_and_time(task, turn.now)} is already on {whose} list."


def _task_just_added(turn: Turn) -> TaskView | None:
    return next((t for t in upcoming(turn) if turn.memory.subject and is_it(turn, t)), None)


@on(Kind.MOVE)
def move(turn: Turn, meaning: Meaning) -> Reply:
    task = _find_preferring_own(turn, meaning)
    start = task_times.new_start(task.start, meaning, turn.now)
    if start is None or start < turn.now:
        question, trouble = "What day and time should it move to?", ALREADY_PAST if start else ""
        return ask_for(Need.TIME, replace(meaning, when=None), question, after=trouble)
    if task_times.means_whole_series(task, meaning):
        return _confirm_new_time(turn, task, start, whole_series=True)
    if task.start and plans.move_needs_a_plan(turn, task, start):
        return plans.propose(turn, meaning, kind="moves", task=task.id, start=start)
    whose = f"{task.owner}'s task " if task.asker else ""
    to = moment(start, turn.now).removeprefix("on ")
    once = ", just this once" if task.series_id else ""
    return confirm(
        f"Move {whose}{title_and_time(task, turn.now)} to {to}{once}.",
        yes=call_tool("update_task", task_id=task.id, start=start, whole_series=False),
    )


def correct_time(turn: Turn, meaning: Meaning, task: TaskView) -> Reply:
    """Give a task that was just added or moved the time or length that was really meant."""
    whole_series = bool(task.series_id) and turn.last_changed_by("add_task")
    start = task_times.new_start(task.start, meaning, turn.now) if meaning.when else task.start
    if whole_series and start and start < turn.now:  # Too late for today, so begin with the next.
        others = (t for t in upcoming(turn) if t.series_id == task.series_id and t.id != task.id)
        start = task_times.new_start(next(others, task).start, meaning, turn.now)
    if start is None or start < turn.now:
        return move(turn, Meaning(Kind.MOVE, when=meaning.when))
    minutes = task_times.minutes_of(meaning) or task.minutes
    return _confirm_new_time(turn, task, start, whole_series=whole_series, minutes=minutes)


def _confirm_new_time(
    turn: Turn, task: TaskView, start: datetime, *, whole_series: bool, minutes: int | None = None
) -> Reply:
    repeat = task.repeat if whole_series else None
    was = (task.start or start).astimezone(start.tzinfo).date()
    if repeat and was != start.date():
        # The series' last day may move too, so that is left for the result to say.
        repeat = repeat.with_weekday_moved(was, start.date()).model_copy(update={"last_day": None})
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
    if task.series_id and meaning.on and meaning.on.last_day:
        return skip(turn, meaning)
    if task.start is None:  # A task with no time is in no plan, so it is simply edited.
        yes = call_tool("update_task", task_id=task.id, cancelled=True)
        return confirm(f"I'll cancel {quoted(task.title)}.", question=SHALL_I_GO_AHEAD, yes=yes)
    reply = plans.propose(turn, meaning, kind="cancelled", task=task.id)
    if meaning.may_be_a_question:
        reply = reply.with_opening(f"So far, {title_and_time(task, turn.now)} is still on.")
    if task.series_id and reply.confirmation and not meaning.on:
        return reply.with_closing(
            "That's just the once. To end the repeat, say cancel it for good."
        )
    return reply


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
    return _confirm_ending_series(task)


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
    at = f" at {spoken_clock(task.start)}" if task.start else ""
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
    last = (when.last_day or when.day) if when else None
    if when is None or last is None or last < today:
        return ask_until_when(meaning)
    since = max(today, when.day) if when.day and when.last_day else today
    # "Until Monday" starts again on Monday; "next week" takes in its last day.
    says_until = {"until", "till", "til"} & set(when.words.lower().split())
    back = last if since == today and says_until else last + timedelta(days=1)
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


def _find_preferring_own(turn: Turn, meaning: Meaning) -> TaskView:
    """Find an open task. With no title, one that the speaker asked for counts as their own."""
    if meaning.title:
        return find_open_task(turn, meaning, lambda task: task.owner == turn.me)
    return find_open_task(turn, meaning, lambda task: turn.me in (task.owner, task.asker))

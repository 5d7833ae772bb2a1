"""Going away and coming back: pausing missed check-in alerts, and the tasks left behind."""

from datetime import date

from mcp_bridge.contract.care import Status
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.language.tasks import is_taking_medicine
from mcp_bridge.language.when import Unclear
from mcp_bridge.skill.dialogs.check_ins import own_status
from mcp_bridge.skill.dialogs.drafts import offer_to_flag
from mcp_bridge.skill.lists import own_between
from mcp_bridge.skill.missing import ask_until_when
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.routing import call_tool, later, on, step
from mcp_bridge.skill.speech.conversation import DROPPED
from mcp_bridge.skill.speech.phrases import day_name, from_day
from mcp_bridge.skill.turn import Turn


@on(Kind.AWAY)
def away(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.about not in (None, turn.me):
        return say("I can do that only for the person whose account this is.")
    when, today = meaning.when, turn.today
    last = (when.last_day or when.day) if when else None
    if when is None or last is None or last < today or when.unclear is Unclear.UNKNOWN:
        return ask_until_when(meaning)
    first = max(when.day, today) if when.day and turn.memory.need is not Need.TIME else today
    left = _left_behind(turn, first, last)
    if left and not ((own := own_status(turn)) and own.check_in_by):
        return offer_to_flag(turn, left)  # They have no alerts to pause.
    days = {"first_day": first.isoformat(), "last_day": last.isoformat()}
    return confirm(
        f"That pauses your missed check-in alerts{from_day(first, today)} until the end of "
        f"{day_name(last, today)}. Anyone who gets them will see the dates, but not why.",
        question="Shall I pause them?",
        yes=later(_pause_then_offer_cover, pause=True, **days),
        no=later(_pause_then_offer_cover, pause=False, **days),
    )


@step
def _pause_then_offer_cover(turn: Turn, *, pause: bool, first_day: str, last_day: str) -> Reply:
    outcome = DROPPED
    if pause:
        outcome = turn.write(
            "pause_alerts", Result, first_day=first_day, last_day=last_day
        ).sentence
    left = _left_behind(turn, date.fromisoformat(first_day), date.fromisoformat(last_day))
    return offer_to_flag(turn, left).with_opening(outcome) if left else say(outcome)


def _left_behind(turn: Turn, first: date, last: date) -> list[TaskView]:
    """Return the speaker's tasks on those days, except their tablets, which go with them."""
    tasks = own_between(turn, first, last)
    return [task for task in tasks if task.covered and not is_taking_medicine(task.title)]


@on(Kind.BACK)
def back(turn: Turn, meaning: Meaning) -> Reply:
    last = turn.read("get_status", Status).paused_until
    if last is None:
        return say(
            "Welcome back. Your missed check-in alerts weren't paused, so nothing has changed."
        )
    return confirm(
        f"Your missed check-in alerts are paused until the end of {day_name(last, turn.today)}.",
        question="Shall I start them again?",
        yes=call_tool("resume_alerts"),
    )

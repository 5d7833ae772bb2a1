"""Questions about what a sentence left out. A pair is what went wrong, then the question."""

from collections.abc import Sequence
from datetime import date, datetime

from mcp_bridge.common.wording import listed, spoken_clock
from mcp_bridge.contract.handoffs import HandoffView
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.language.when import Unclear
from mcp_bridge.skill.speech.phrases import on_day, quoted
from mcp_bridge.skill.speech.tasks import named

WHICH_DAY = "I can do that for one day at a time. Which day?"
CANNOT_REPEAT = (
    "I can't repeat it that way. A task can repeat at one time of day: every day or every other "
    "day, on chosen days of the week, or on one date each month."
)

_MOST_NAMES = 6
_MAY_BE_UNTIMED = (Kind.ASK, Kind.ADD_TASK)


def which_person(meaning: Meaning, others: list[str]) -> tuple[str, str]:
    if meaning.choices:
        return "", f"Do you mean {listed(meaning.choices, 'or')}?"
    question = {
        Kind.ASK: "Who should I ask?",
        Kind.COVER: "Who should I ask?",
        Kind.TELL: "Who should I tell?",
    }.get(meaning.kind, "Who do you mean?")
    if not meaning.unknown_name:
        return "", question
    trouble = f"I don't know anyone called {meaning.unknown_name.title()}."
    if 0 < len(others) <= _MOST_NAMES:
        trouble += f" Your household has {listed(others)}."
    return trouble, question


def which_time(meaning: Meaning, today: date) -> tuple[str, str]:
    when = meaning.when
    if when is None:
        return "", "Until when?" if meaning.kind in (Kind.PAUSE, Kind.AWAY) else "When?"
    if when.cannot_repeat:
        return CANNOT_REPEAT, "When should it be?"
    if when.names_a_zone:
        return "I can't convert between time zones.", "What day and time, in your own time zone?"
    if when.every and when.unclear is Unclear.RANGE:
        return "", "Starting on which day, and at what time?"
    if when.every and when.unclear is not Unclear.AM_OR_PM:
        return "A task that repeats needs a time.", "At what time of day?"
    or_untimed = ", or is any time fine" if meaning.kind in _MAY_BE_UNTIMED else ""
    match when.unclear:
        case Unclear.AM_OR_PM if when.clock:
            hour = spoken_clock(when.clock).removesuffix(" am")
            later = "at night" if when.clock.hour >= 10 else "in the evening"
            return "", f"Is that {hour} in the morning, or {later}?"
        case Unclear.NO_CLOCK if when.day:
            return "", f"What time {on_day(when.day, today)}{or_untimed}?"
        case Unclear.RANGE:
            return "", f"Which day and time{or_untimed}?"
        case Unclear.PAST:
            return "That time has already passed.", "When do you mean?"
    return f"I can't tell when {quoted(when.words)} is.", f"What day and time{or_untimed}?"


def which_task(meaning: Meaning) -> str:
    if meaning.candidates:
        return "I can take one at a time. Which one first?"
    if meaning.kind is Kind.ASK:
        return f"What should I ask {listed(meaning.people) or 'them'} to do?"
    return (
        "What's the task?" if meaning.kind in (Kind.ADD_TASK, Kind.ADD_TO_PLAN) else "Which task?"
    )


def how_long(meaning: Meaning) -> str:
    return "By how many minutes?" if meaning.kind is Kind.LATE else "How long will it take?"


def which_words(meaning: Meaning) -> str:
    return "How are you doing?" if meaning.kind is Kind.CHECK_IN else "What's the message?"


def which_of(items: Sequence[TaskView | HandoffView], now: datetime) -> str:
    """Tells them apart by title, or else by time, or else by whose they are."""
    for labels in (
        [quoted(item.title) for item in items],
        [named(item, now) for item in items],
        [f"{item.owner}'s {named(item, now)}" for item in items],
    ):
        if len(set(labels)) < len(labels):
            continue
        if len(labels) > 3:
            return f"Which one? For example, {listed(labels[:2], 'or')}?"
        return f"Which one: {listed(labels, 'or')}?"
    titles = list(dict.fromkeys(quoted(item.title) for item in items))
    if len(titles) > 1:
        return f"Which one? For example, {listed(titles[:2], 'or')}?"
    return f"There are {len(items)} called {titles[0]}. Which one: the first, the last, or either?"

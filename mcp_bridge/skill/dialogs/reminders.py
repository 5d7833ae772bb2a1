"""Asking for one of the Echo's own reminders, hearing which are set, and cancelling one."""

import re
from dataclasses import replace

from mcp_bridge.common.wording import counted, listed
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.language.tasks import best_fits
from mcp_bridge.skill import lists
from mcp_bridge.skill.finding import falls_on, pick, read_part_of_day
from mcp_bridge.skill.reminding import (
    MOST_REMOVED_AT_ONCE,
    list_own,
    offer_each,
    remove,
    require_api,
    when_it_sounds,
)
from mcp_bridge.skill.replies import Reply, confirm, listing, say
from mcp_bridge.skill.routing import answer, later, on, step
from mcp_bridge.skill.speech.phrases import quoted
from mcp_bridge.skill.speech.tasks import days_meant, like
from mcp_bridge.skill.turn import Turn

_VISITS = re.compile(r"\b(visit\w*|com(es|ing)|arriv\w+|gets? here)\b", re.IGNORECASE)


@on(Kind.REMIND)
def remind(turn: Turn, meaning: Meaning) -> Reply:
    require_api(turn)
    if (meaning.minutes or 0) > 24 * 60:
        return say("A reminder can come a day ahead at most, so I haven't set one.")
    mine = [task for task in lists.upcoming(turn) if task.owner == turn.me]
    visits = [t for t in lists.upcoming(turn) if t.expected and lists.is_visit(turn, t, turn.me)]
    if _VISITS.search(meaning.title) and not best_fits(meaning.title, mine):
        said = meaning.title.casefold()
        named = [each.name for each in turn.household.members if each.name.casefold() in said]
        tasks = [task for task in visits if not named or task.owner in named]
        tasks = [task for task in tasks if not lists.is_over(turn, task)]
    elif task := pick(turn, meaning, [*mine, *visits]):
        same = [each for each in (*mine, *visits) if each.series_id == task.series_id]
        tasks = same if task.series_id else [task]
    else:
        what = like(meaning.title) + days_meant(meaning.on, turn.now)
        return say(f"I can't find a task of yours or a visit{what} in the next two weeks.")
    return offer_each(turn, [t for t in tasks if falls_on(t, meaning.on)], meaning)


@on(Kind.REMINDERS)
def list_reminders(turn: Turn, meaning: Meaning) -> Reply:
    own = [each for each in list_own(turn) if not each.stale]
    opening = f"You have {counted(len(own), 'reminder') if own else 'no reminders'} from me."
    return listing(
        opening, [f"For {quoted(each.title)}, {when_it_sounds(turn, each)}." for each in own]
    )


@on(Kind.CANCEL_REMINDER)
def cancel_reminder(turn: Turn, meaning: Meaning) -> Reply:
    """Cancel an Echo's reminder. With none, the words can only mean ending the repeat itself."""
    own = list_own(turn)
    said = read_part_of_day(meaning, [each.title for each in own])
    named = best_fits(said.title, own)
    repeats = [task for task in lists.own_upcoming(turn) if task.series_id]
    if said.title and not named and best_fits(said.title, repeats):
        return answer(turn, replace(meaning, kind=Kind.SKIP, for_good=True))
    require_api(turn)
    if not named:
        return say(f"You have no reminder from me{like(meaning.title)}.")
    meant = ([each for each in named if falls_on(each, said.on)] or named)[:MOST_REMOVED_AT_ONCE]
    which = listed(f"for {quoted(each.title)}, {when_it_sounds(turn, each)}" for each in meant)
    yes = later(_cancel, ids=[each.id for each in meant])
    return confirm(f"Cancel the reminder {which}. The task stays as it is.", yes=yes)


@step
def _cancel(turn: Turn, *, ids: list[str]) -> Reply:
    if len(remove(turn, [each for each in list_own(turn) if each.id in ids], said=True)) < len(ids):
        return say("I couldn't cancel that. Try saying: Alexa, cancel my reminder.")
    return say("That's cancelled.")

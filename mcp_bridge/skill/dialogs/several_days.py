"""Cover for several days of the speaker's repeating task: "ask Arun to do it all next week".

A request is for one occurrence or for a whole series, so each day becomes a request of its own.
Only the first is drafted before the read-back, which leaves one draft to discard on a no.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from mcp_bridge.common.wording import counted
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.handoffs import HandoffResult, HandoffView, Stage
from mcp_bridge.contract.handoffs import Kind as HandoffKind
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.language.repeats import last_day_of
from mcp_bridge.language.tasks import best_fits, find_task
from mcp_bridge.language.times import from_tomorrow_if_counted
from mcp_bridge.language.when import When
from mcp_bridge.skill import lists
from mcp_bridge.skill.bridge import ToolRefused
from mcp_bridge.skill.dialogs import drafts
from mcp_bridge.skill.finding import falls_on, is_it, own_tasks_named, pick
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.routing import later, step
from mcp_bridge.skill.speech.phrases import day_name, quoted
from mcp_bridge.skill.turn import Turn

MOST_DAYS = 15  # Each is a draft and a card, made within one turn.


def ask_for_cover(turn: Turn, meaning: Meaning) -> Reply | None:
    """Draft and read back the cover. Return None unless several days of an own series are meant."""
    said = meaning.on or meaning.when
    if not (said and (said.last_day or said.term)):
        return None
    own, title = lists.own_upcoming(turn), meaning.title
    if meaning.kind is Kind.ASK and title:
        own, title = own_tasks_named(turn, title), ""
    if not find_task(title, own, on=When("today", day=turn.today)):
        said = from_tomorrow_if_counted(said)
        meaning = replace(meaning, on=said) if meaning.on else meaning
    own = [task for task in own if task.series_id and falls_on(task, said)]
    task = pick(turn, replace(meaning, title=title), own)
    if task is None:
        return None
    last_day = _last_day(said, task)
    meant = [t for t in own if t.series_id == task.series_id and t.day and t.day <= last_day]
    first, *others = days = meant[:MOST_DAYS]
    is_whole = days == meant and (said.last_day or last_day <= turn.today + lists.AHEAD)
    drafts.discard_corrected_draft(turn, meaning)
    whom = drafts.recipient_arguments(meaning)
    draft = turn.write("propose_transfer", HandoffResult, task_id=first.id, **whom)
    if not others:
        return drafts.read_back(turn, draft, corrects=meaning.corrects)
    turn.memory.subject = draft.id
    to_flag = [each for each in days if each.expected]
    return confirm(
        f"Ask {drafts.recipient_names(draft)} to cover {_title_and_days(turn, days)}.",
        "" if is_whole else "That's as many as I can ask about at once. Ask again for the rest.",
        drafts.explain_flagging(turn, to_flag),
        yes=later(
            _send_each,
            handoff_id=draft.id,
            task_ids=[each.id for each in others],
            whom=whom,
            to_flag=[each.id for each in to_flag],
        ),
        draft=draft.proposal_id,
    )


def _last_day(said: When, first: TaskView) -> date:
    """Return the last day meant. "Every day for three days" is counted from the first task."""
    if said.last_day is None and said.term and first.day:
        return last_day_of(said.repeat, said.term, first.day)
    return said.last_day or date.max


@step
def _send_each(
    turn: Turn, *, handoff_id: str, task_ids: list[str], whom: dict[str, Any], to_flag: list[str]
) -> Reply:
    flagged = drafts.flag_for_cover(turn, to_flag)
    drafts.put_on_the_page(turn, handoff_id)
    refusals = []
    for task_id in task_ids:
        try:
            draft = turn.write("propose_transfer", HandoffResult, task_id=task_id, **whom)
            drafts.put_on_the_page(turn, draft.id)
        except ToolRefused as refusal:  # Somebody is already being asked about that day, say.
            refusals.append(refusal.sentence)
    waiting = 1 + len(task_ids) - len(refusals)
    several = (
        f"{waiting} requests, one for each day, are waiting for you to approve on your "
        "Family Relay page. Nobody is asked until you do."
    )
    waits = several if waiting > 1 else drafts.ASKING_AWAITS_APPROVAL
    return say(flagged, waits, _days_left_out(refusals))


def withdraw_together(turn: Turn, meaning: Meaning) -> Reply | None:
    """Offer to withdraw all the days that were asked for together. Return None for one request."""
    covers = [
        handoff
        for handoff in turn.household.handoffs
        if handoff.kind is HandoffKind.COVER
        and handoff.stage in (Stage.PREVIEW, Stage.INVITED)
        and "withdraw" in handoff.actions
        and lists.is_addressed_to(handoff, meaning.about)
        and falls_on(handoff, meaning.on)
    ]
    it = [handoff for handoff in covers if is_it(turn, handoff)]
    asked = set(map(_what_and_whom, best_fits(meaning.title, covers) if meaning.title else it))
    days = [handoff for handoff in covers if _what_and_whom(handoff) in asked]
    if len(asked) != 1 or len(days) < 2 or meaning.candidates:
        return None
    # Withdrawing a request that was sent takes the flag off by itself.
    unflag = [
        t.id for day in days if day.proposal_id for t in lists.own_tasks_handed_over(turn, day)
    ]
    yes = later(_withdraw_each, handoff_ids=[day.id for day in days], unflag=unflag)
    return confirm(f"Withdraw your requests for {_title_and_days(turn, days)}.", yes=yes)


def _what_and_whom(handoff: HandoffView) -> tuple[str, frozenset[str]]:
    return handoff.title, frozenset(candidate.name for candidate in handoff.candidates)


@step
def _withdraw_each(turn: Turn, *, handoff_ids: list[str], unflag: list[str]) -> Reply:
    refusals = []
    for handoff_id in handoff_ids:
        try:
            turn.write("withdraw_handoff", Result, handoff_id=handoff_id)
        except ToolRefused as refusal:  # It was settled on the page since the read-back.
            refusals.append(refusal.sentence)
    if unflag:
        turn.write("flag_for_cover", Result, task_ids=unflag, needs_cover=False)
    withdrawn = counted(len(handoff_ids) - len(refusals), "request")
    return say(
        f"I've withdrawn {withdrawn}. Anyone who was asked is being told.", _days_left_out(refusals)
    )


def _title_and_days(turn: Turn, days: Sequence[TaskView | HandoffView]) -> str:
    title, dates = (
        quoted(days[0].title),
        sorted(filter(None, (lists.day_of(turn, d) for d in days))),
    )
    if not dates:
        return f"{title} {len(days)} times"
    first, last = day_name(dates[0], turn.today), day_name(dates[-1], turn.today)
    return f"{title} on {len(days)} days, from {first} to {last}"


def _days_left_out(refusals: list[str]) -> str:
    return f"I left out {counted(len(refusals), 'day')}. {refusals[0]}" if refusals else ""

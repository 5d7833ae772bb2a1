"""Showing a task as needing cover as soon as its owner confirms a request to hand it over.

People say yes to an Echo and walk away, so only the asking waits for their approval.
"""

from mcp_bridge.contract.handoffs import Kind, Stage
from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import deadlines, records, stages
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Task
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks import reminders, series


def mark(act: Act, handoff: Handoff) -> None:
    """Show a task as needing cover, if its owner is the one who wants to hand it over."""
    if handoff.kind == Kind.REQUEST or handoff.stage not in stages.UNSENT:
        return
    subject, terms = records.task_or_template(act, handoff), Terms.of(handoff)
    if subject.owner_id == act.me.id and not subject.needs_cover:
        task = records.task_of(act, handoff)
        handoff.terms = terms.but(
            marked_task=True, flagged_days=flagged_days(act, task, terms)
        ).content
        series.set_columns(act, task, terms.whole_series, needs_cover=True)
        notices.call_off(act, task.id, "cover_not_needed")
        line = f"{act.me.name} needs cover for {tasks.describe(act, subject)}."
        tasks.record(act, task, "needs_cover", line)


def announce(act: Act, handoff: Handoff) -> None:
    """Tell organisers, once, of a task that was marked and that nobody is being asked to take."""
    terms = Terms.of(handoff)
    if not terms.marked_task or terms.others_told:
        return
    task = records.task_or_template(act, handoff)
    if task.needs_cover and not deadlines.is_over(act, terms):
        handoff.terms = terms.but(others_told=True).content
        reminders.tell_about_cover(act, act.members[task.owner_id], [task], "cover_needed")


def undo(act: Act, handoff: Handoff) -> None:
    """Undo `mark` for a request that was taken back, unless another one relies on it."""
    terms = Terms.of(handoff)
    if not terms.marked_task or records.task_or_template(act, handoff).owner_id != handoff.asker_id:
        return
    task, owner = records.task_of(act, handoff), act.members[handoff.asker_id]
    others = records.in_scope(act, task, terms.whole_series, {Stage.PREVIEW, Stage.INVITED})
    theirs = [each for each in others if each.approved_at or each.asker_id == owner.id]
    if not theirs:
        clear(act, task, terms)
        subject = records.task_or_template(act, handoff)
        line = f"{owner.name} no longer needs cover for {tasks.describe(act, subject)}."
        tasks.record(act, task, "covered", line)
        if terms.others_told:
            reminders.tell_about_cover(act, owner, [subject], "cover_not_needed")
    elif theirs[0].approved_at is None:
        heir = Terms.of(theirs[0]).with_marks_of(terms)
        theirs[0].terms = heir.but(marked_task=True, others_told=terms.others_told).content


def flagged_days(act: Act, task: Task, terms: Terms) -> list[str]:
    """Return the IDs of a series' tasks that need cover by themselves, before all are marked."""
    days = series.tasks_in_scope(act, task, True) if terms.whole_series else []
    return [each.id for each in days if each.needs_cover]


def clear(act: Act, task: Task, terms: Terms) -> None:
    """Show what a request was about as covered, but for days that needed cover already."""
    series.set_columns(act, task, terms.whole_series, needs_cover=False)
    for each in series.tasks_in_scope(act, task, terms.whole_series):
        if each.id in terms.flagged_days:
            each.needs_cover = True
        else:
            notices.call_off(act, each.id, "cover_needed")

"""Lets a member show chosen tasks of theirs to a paid helper, who may then report them done."""

from collections.abc import Collection

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Result
from mcp_bridge.household import history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.tasks import timing
from mcp_bridge.household.unreported import watches


def helpers(act: Act) -> list[Member]:
    return [e for e in members.present(act) if e.role == Role.HELPER and e is not act.me]


def find_helper(act: Act, name: str) -> Member:
    helper = members.find(act, name)
    if helper not in helpers(act):
        sentence = f"{helper.name} is not a paid helper, and the family sees each other's tasks."
        raise Refusal("not_allowed", sentence)
    return helper


def choices(act: Act) -> dict[str, Task]:
    """Return the actor's repeats by series ID, and then their other open tasks by task ID."""
    single = select(Task).filter_by(owner_id=act.me.id, state=TaskState.OPEN, series_id=None)
    tasks = (
        *watches.own_repeats(act),
        *timing.soonest_first(act.session.scalars(single), act.me.zone),
    )
    return {task.series_id or task.id: task for task in tasks}


def shown_to(act: Act, helper: Member) -> set[str]:
    """Return the IDs of the actor's tasks and series that the helper is shown."""
    return {key for key, owner_id in helper.shown_tasks.items() if owner_id == act.me.id}


def show(act: Act, name: str, chosen: Collection[str]) -> Result:
    """Show a helper just these of `choices`. Only the page can do this."""
    helper, offered = find_helper(act, name), choices(act)
    if act.actor.channel != "page":
        raise Refusal("page_only", "Tasks are shown to a helper on the Family Relay page.")
    if not set(chosen) <= offered.keys():
        raise Refusal("stale", "One of those is no longer yours to show. Choose again.")
    return _replace(act, helper, {key: offered[key].title for key in chosen})


def hide_all(act: Act, name: str | None) -> Result:
    """Stop showing the actor's tasks to that helper or, with no name, to any."""
    named = [find_helper(act, name)] if name else helpers(act)
    said = [_replace(act, each, {}).sentence for each in named if shown_to(act, each)]
    if not said:
        whom = named[0].name if name else "a paid helper"
        raise Refusal("nothing_to_do", f"You are not showing any of your tasks to {whom}.")
    return Result(sentence=" ".join(said))


def _replace(act: Act, helper: Member, titles: dict[str, str]) -> Result:
    before, what = shown_to(act, helper), listed(f"“{title}”" for title in titles.values())
    if titles:
        sentence = f"{helper.name} can see and report {act.me.name}'s {what}."
    else:
        sentence = f"{helper.name} no longer sees {act.me.name}'s tasks."
    if before != titles.keys():
        others = {key: owner for key, owner in helper.shown_tasks.items() if key not in before}
        helper.shown_tasks = others | dict.fromkeys(titles, act.me.id)
        watches.stop_telling(act, [helper.id], series_ids=before - titles.keys())
        history.record(act, "tasks_shown", sentence, readers=[helper.id])
        about = f"shown:{act.me.id}:{helper.id}"
        notices.call_off(act, about)
        notices.tell(act, helper, "tasks_shown", path="/", about=about, sender=act.me, what=what)
    return Result(sentence=sentence)

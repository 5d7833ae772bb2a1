"""Tools for replanning. None of them changes a task: only people on the page can."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

import anyio
from pydantic import Field

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.plans import Change, ChangeKind, MoveCheck, PlanView
from mcp_bridge.coordinator import answering
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.household import idempotency
from mcp_bridge.household.act import Act
from mcp_bridge.household.plans import agreeing, drafts, move_check, records, views
from mcp_bridge.household.plans.outline import PlanRequest
from mcp_bridge.tools.toolbox import Toolbox, ToolContext

PlanId = Annotated[str, Field(max_length=100, description="The `id` of a plan.")]


def register(tools: Toolbox) -> None:
    solvers = anyio.CapacityLimiter(solving.AT_ONCE)
    tools.writes(propose_change, threads=solvers)
    tools.writes(commit_plan)
    tools.writes(undo_last_plan, threads=solvers)
    tools.reads(get_plan)
    tools.reads(check_move)
    tools.writes(decline_plan)
    tools.writes(withdraw_plan)


def propose_change(
    call: ToolContext,
    kind: ChangeKind,
    person: Annotated[str | None, Field(description="A name. The caller if left out.")] = None,
    task: Annotated[str | None, Field(description="A task's ID, or else its title.")] = None,
    minutes: int | None = None,
    start: Annotated[datetime | None, Field(description="ISO 8601.")] = None,
    end: Annotated[datetime | None, Field(description="ISO 8601.")] = None,
    title: str | None = None,
    place: Annotated[str | None, Field(description="One of the household's places.")] = None,
    replace_last: Annotated[bool, Field(description='True for "actually…".')] = False,
    remedy: Annotated[Change | None, Field(description="From one of a conflict's offers.")] = None,
    others: Annotated[
        list[str] | None,
        Field(
            max_length=drafts.MOST_CHANGES - 1,
            description="For late and out: who else it is true of.",
        ),
    ] = None,
) -> PlanView:
    """Works out the smallest change to the day that allows for something new. Changes nothing.

    Each kind needs: late (person, minutes), out (person; start and end default to the rest of
    today), takes (task, minutes in all), moves (task, start), due (task, end: its new deadline),
    added (title, minutes, place; start alone is exact, and with end is a window), done (task),
    cancelled (task). It adds to the caller's waiting plan, if there is one.

    Status `proposed`: read the sentence to the user, and on a yes call commit_plan. Status
    `conflict`: it is proven impossible, and `offers` would resolve it. Call a plan the best only
    if `best` is true.
    """
    change = Change(
        kind=kind,
        person=person,
        task=task,
        minutes=minutes,
        start=start,
        end=end,
        title=title,
        place=place,
    )
    changes = [change, *(change.model_copy(update={"person": name}) for name in others or ())]
    changes += [remedy] if remedy else []

    def request(act: Act) -> PlanRequest:
        if others and kind not in ("late", "out"):
            sentence = "Only being late or out can be said of several people."
            raise Refusal("invalid_arguments", sentence, field="others")
        return drafts.request_for(act, changes, replace_last=replace_last)

    return _propose(call, request)


def commit_plan(
    call: ToolContext,
    plan_id: PlanId,
    revision: Annotated[int, Field(description="The `revision` that the plan was shown with.")],
) -> PlanView:
    """Asks to carry out a plan. It needs an idempotency_key.

    It is refused with approval_required until the user approves on their page, and with stale if
    the household has changed. Once approved, it returns what the approval did. No task changes
    until everyone who gains one has accepted: get_plan says how far that has got.
    """

    def commit(act: Act) -> PlanView:
        if call.once.key is None:
            raise Refusal("invalid_arguments", "Committing a plan needs an idempotency key.")
        return drafts.commit(act, plan_id, revision)

    return call.change(commit)


def undo_last_plan(call: ToolContext) -> PlanView:
    """Drafts a plan that puts back what the last one changed. Changes nothing.

    Pass it to commit_plan like any other. Whoever would get a task back must accept it.
    """
    return _propose(call, drafts.request_to_undo)


def get_plan(
    call: ToolContext,
    plan_id: Annotated[str | None, Field(description="Left out, the newest in view.")] = None,
) -> PlanView:
    """A plan, what it moves and why, and how many of those asked have agreed."""
    with call.reading() as act:
        return views.view(act, records.get(act, plan_id) if plan_id else records.newest(act))


def check_move(
    call: ToolContext,
    task_id: Annotated[str, Field(max_length=100)],
    start: Annotated[datetime, Field(description="ISO 8601.")],
) -> MoveCheck:
    """Whether giving a task a new start means replanning the day. Changes nothing."""
    with call.reading() as act:
        return move_check.check(act, task_id, start)


def decline_plan(
    call: ToolContext,
    task: Annotated[str | None, Field(description="Its ID or exact title, if several.")] = None,
) -> PlanView:
    """Says no to what a plan asks of the caller. Its author is offered a plan without them."""
    return answering.decline(
        call.services,
        call.actor,
        call.tool,
        lambda act: agreeing.request_to_decline(act, task),
        lambda act, agreement: views.view(act, records.get(act, agreement.subject_id)),
        once=call.once,
    )


def withdraw_plan(call: ToolContext, plan_id: PlanId) -> PlanView:
    """Calls off the caller's own plan before it takes effect. Everyone asked is told."""
    return call.change(lambda act: views.view(act, agreeing.withdraw(act, plan_id)))


def _propose(call: ToolContext, ask: Callable[[Act], PlanRequest]) -> PlanView:
    with call.reading() as act:
        if isinstance(first := idempotency.replay(act, call.tool, call.once), PlanView):
            return first
    outline = solving.work_out(call.services, call.actor, call.tool, ask)
    return call.change(lambda act: views.view(act, drafts.store(act, outline)))

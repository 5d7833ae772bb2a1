"""Taking accepted cover back. Approving it signs an acceptance, which is checked like any other."""

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import HandoffResult
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import building, engine
from mcp_bridge.household.agreements.kind import AgreementKind
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.handoffs import asking, chains, clashes, records, stages, views
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import TAKE_BACK, Agreement, Handoff, Proposal, ProposalState, Task
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks import series

KIND = TAKE_BACK


def propose(act: Act, handoff: Handoff) -> Proposal:
    """Return the actor's draft to take a handoff's task back, making one if need be."""
    whole_series = Terms.of(handoff).whole_series
    first = series.task_or_next(act, records.task_of(act, handoff), whole_series)
    task = series.task_or_template(act, first, whole_series)
    tasks.require_open(task)
    holder = act.members[task.owner_id].name
    content = {"task_id": task.id, "task_version": task.version, "from": holder}
    for earlier in proposals.open_about(act, handoff.id, KIND):
        if earlier.author_id == act.me.id:
            if earlier.content == content and act.now < earlier.expires_at:
                return earlier
            proposals.discard(act, earlier)
    title = f"take {tasks.describe(act, task)} back from {holder}"
    return proposals.draft(act, KIND, handoff.id, content, title)


def approved(act: Act, handoff: Handoff) -> Proposal | None:
    """Return the actor's own approval to take a handoff back, if they gave one."""
    mine = select(Proposal).filter_by(subject_id=handoff.id, author_id=act.me.id)
    return act.session.scalar(mine.filter_by(kind=KIND, state=ProposalState.APPROVED))


def subject(act: Act, proposal: Proposal) -> tuple[Task, bool]:
    """Return the task to take back, and whether the rest of its series comes with it."""
    whole_series = Terms.of(records.get(act, proposal.subject_id)).whole_series
    return act.session.get_one(Task, proposal.content["task_id"]), whole_series


def agreement(act: Act, proposal: Proposal) -> Agreement:
    """Return the agreement that approving would begin. Its one ask is the author's own."""
    task, whole_series = subject(act, proposal)
    ask = building.ask(
        proposal.author_id, proposal.subject_id, proposal.digest, answer_by=proposal.expires_at
    )
    usual = series.task_or_template(act, task, whole_series)
    transfer = building.transfer(usual, [ask], whole_series=whole_series)
    return building.agreement(KIND, proposal, [transfer])


def carry_out(act: Act, approval: Approval) -> HandoffResult:
    proposal = approval.proposal
    handoff = records.get(act, proposal.subject_id)
    stages.require(act, handoff, "withdraw")
    task, whole_series = subject(act, proposal)
    tasks.require_open(series.task_or_template(act, task, whole_series))
    if task.version != proposal.content["task_version"]:
        raise Refusal("stale", "The task has changed since. Please ask again.", about=handoff.id)
    return views.result(act, handoff, engine.begin(act, agreement(act, proposal), approval))


class TakeBackAgreement(AgreementKind):
    """The author alone takes the task, so it settles as soon as it is approved."""

    def path(self, agreement: Agreement) -> str:
        return f"/handoffs/{agreement.subject_id}"

    def settle(self, act: Act, agreement: Agreement, calendars: CalendarAnswers) -> str:
        handoff, transfer = records.get(act, agreement.subject_id), agreement.transfers[0]
        handoff.transfers.append(transfer)
        task, busy, left = engine.hand_over(act, transfer, calendars, asker_id=None)
        asking.end(act, handoff, "withdraw")
        holder, gaps = act.members[transfer.from_id].name, clashes.describe_days_left(act, left)
        line = f"{act.me.name} took “{transfer.title}” back from {holder}.{gaps}"
        records.record(act, handoff, "withdrawn", line)
        for reader_id in dict.fromkeys((handoff.recipient_id, handoff.asker_id, handoff.owner_id)):
            gaps = clashes.describe_days_left(act, left, reader_id)
            records.tell(act, handoff, "handoff_taken_back", reader_id, taker=act.me, gaps=gaps)
        chains.resume(act, task, transfer.whole_series)
        asking.follow_task(act, task)
        warning = clashes.describe_busy_days(act, busy)
        return f"It is yours now, and we are letting {holder} know.{warning}"

"""Taking accepted cover back. Approving it signs an acceptance, which is checked like any other."""

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import HandoffResult
from mcp_bridge.household import ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, chains, clashes, records, stages, views
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Proposal, ProposalState, Task
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks import series, slots
from mcp_bridge.personal.receipts import Acceptance, Receipt

PROPOSAL_KIND = "take_back"


def propose(act: Act, handoff: Handoff) -> Proposal:
    whole_series = Terms.of(handoff).whole_series
    first = series.first_asked(act, records.task_of(act, handoff), whole_series)
    task = series.typical(act, first, whole_series)
    tasks.require_open(task)
    holder = act.members[task.owner_id].name
    content = {"task_id": task.id, "task_version": task.version, "from": holder}
    for earlier in proposals.open_about(act, handoff.id, PROPOSAL_KIND):
        if earlier.author_id == act.me.id:
            if earlier.content == content and act.now < earlier.expires_at:
                return earlier
            proposals.discard(act, earlier)
    title = f"take {tasks.describe(act, task)} back from {holder}"
    return proposals.draft(act, PROPOSAL_KIND, handoff.id, content, title)


def approved(act: Act, handoff: Handoff) -> Proposal | None:
    """The actor's own approval to take it back, if they gave one."""
    mine = select(Proposal).filter_by(subject_id=handoff.id, author_id=act.me.id)
    return act.session.scalar(mine.filter_by(kind=PROPOSAL_KIND, state=ProposalState.APPROVED))


def subject(act: Act, proposal: Proposal) -> tuple[Task, bool]:
    """The task to take back, and whether the rest of its series comes with it."""
    whole_series = Terms.of(records.get(act, proposal.subject_id)).whole_series
    return act.session.get_one(Task, proposal.content["task_id"]), whole_series


def acceptance(act: Act, proposal: Proposal) -> Acceptance:
    """What approving signs."""
    task = series.typical(act, *subject(act, proposal))
    return Acceptance(
        request_id=proposal.subject_id,
        request_digest=proposal.digest,
        task_id=task.id,
        task_version=proposal.content["task_version"],
        title=task.title,
        start=task.start,
        minutes=task.minutes,
        recipient_id=act.me.id,
        recipient_name=act.me.name,
        original_owner_id=task.owner_id,
        original_owner_name=act.members[task.owner_id].name,
        expires_at=proposal.expires_at,
    )


def carry_out(
    act: Act, proposal: Proposal, receipt: Receipt, calendar: slots.Calendar
) -> HandoffResult:
    handoff = records.get(act, proposal.subject_id)
    stages.require(act, handoff, "withdraw")
    task, whole_series = subject(act, proposal)
    tasks.require_open(series.typical(act, task, whole_series))
    if task.version != proposal.content["task_version"]:
        raise Refusal("stale", "The task has changed since. Please ask again.", about=handoff.id)
    busy = clashes.among(act, task, whole_series, calendar)
    left = ownership.transfer(
        act,
        task,
        receipt,
        slots.verdict(calendar),
        request_id=handoff.id,
        request_digest=proposal.digest,
        asker_id=None,
        whole_series=whole_series,
        clashes=busy,
    )
    handoff.take_back_receipt = receipt.model_dump(mode="json")
    asking.end(act, handoff, "withdraw")
    holder, gaps = receipt.acceptance.original_owner_name, clashes.left_out(act, left)
    line = f"{act.me.name} took “{receipt.acceptance.title}” back from {holder}.{gaps}"
    records.record(act, handoff, "withdrawn", line)
    for reader_id in dict.fromkeys((handoff.recipient_id, handoff.asker_id, handoff.owner_id)):
        gaps = clashes.left_out(act, left, reader_id)
        records.tell(act, handoff, "handoff_taken_back", reader_id, taker=act.me, gaps=gaps)
    chains.resume(act, task, whole_series)
    asking.follow_task(act, task)
    sentence = f"It is yours now, and we are letting {holder} know.{clashes.warning(act, busy)}"
    return views.result(act, handoff, sentence)

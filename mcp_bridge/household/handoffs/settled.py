"""Bringing handoffs into line with an agreement that did not begin as one, such as a plan."""

from mcp_bridge.contract.handoffs import Kind, Stage
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, records, stages
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Handoff, Proposal, Task, Transfer


def supersede_earlier(act: Act, task: Task, whole_series: bool = False) -> None:
    """End the accepted handoffs of a task that has just been handed over again."""
    for earlier in records.in_scope(act, task, whole_series, stages.TAKEN):
        asking.end(act, earlier, "supersede")


def keep_as_handoff(act: Act, kind: Kind, transfer: Transfer, task: Task, handoff_id: str) -> None:
    """Give a settled transfer a handoff, through which it is reported and acknowledged."""
    agreement = transfer.agreement
    approved_at = act.session.get_one(Proposal, agreement.proposal_id).approved_at
    terms = Terms(**task_terms(act, task, transfer.whole_series), candidates=[task.owner_id])
    act.session.add(
        Handoff(
            id=handoff_id,
            household_id=act.household.id,
            kind=kind,
            stage=Stage.ACCEPTED,
            asker_id=task.asker_id or agreement.author_id,
            owner_id=transfer.from_id,
            recipient_id=task.owner_id,
            task_id=task.id,
            proposal_id=agreement.proposal_id,
            terms=terms.content,
            created_at=approved_at,
            approved_at=approved_at,
            updated_at=act.now,
            transfers=[transfer],
        )
    )

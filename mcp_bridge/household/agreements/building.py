"""Making the rows of an agreement. Nothing here is stored until `engine` begins it."""

from collections.abc import Iterable
from datetime import datetime

from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.household.models import (
    Agreement,
    AgreementState,
    Ask,
    AskRole,
    Proposal,
    Task,
    Transfer,
)
from mcp_bridge.storage import new_id


def agreement(kind: str, proposal: Proposal, transfers: Iterable[Transfer]) -> Agreement:
    """Return an open agreement in the name of a proposal's author, and about its subject."""
    made = Agreement(
        id=new_id("agr"),
        household_id=proposal.household_id,
        kind=kind,
        author_id=proposal.author_id,
        proposal_id=proposal.id,
        subject_id=proposal.subject_id,
        state=AgreementState.OPEN,
        transfers=list(transfers),
    )
    for position, each in enumerate(made.transfers):
        each.position = position
    return made


def transfer(task: Task, asks: Iterable[Ask], *, whole_series: bool = False) -> Transfer:
    """Return a transfer of a task as it stands. For a whole series, pass its usual task."""
    return Transfer(
        id=new_id("tr"),
        task_id=task.id,
        task_version=task.version,
        from_id=task.owner_id,
        whole_series=whole_series,
        title=task.title,
        start=task.start,
        day=task.day,
        minutes=task.minutes,
        reschedules=False,
        asks=list(asks),
    )


def ask(
    member_id: str,
    request_id: str,
    request_digest: str,
    *,
    role: AskRole = AskRole.TAKE,
    answer_by: datetime | None = None,
    position: int = 0,
) -> Ask:
    """Return an ask that has not been put yet.

    An author signs their own take on approving, and the signature lasts until its `answer_by`.
    """
    return Ask(
        id=new_id("ask"),
        member_id=member_id,
        role=role,
        position=position,
        state=Asked.NOT_YET,
        conditions=[],
        answer_by=answer_by,
        request_id=request_id,
        request_digest=request_digest,
    )

"""A task has one owner, and this is the only place where that changes."""

from collections.abc import Collection

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.personal import Answer
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal, ProposalState, Series, Task
from mcp_bridge.household.tasks import eligibility, records, series
from mcp_bridge.personal import receipts


def pin_key(act: Act, public_key: str) -> None:
    """Keep the actor's first public key, so that a swapped personal store cannot sign for them."""
    act.me.public_key = act.me.public_key or public_key


def check(
    act: Act,
    task: Task,
    receipt: receipts.Receipt,
    availability: Answer | None,
    *,
    request_id: str,
    request_digest: str,
) -> None:
    """Refuse unless a receipt is valid for the task as it is now, and its signer can do it.

    This is the final check. `availability` is freshly asked, or None if nothing was asked.
    """
    acceptance = receipt.acceptance
    recipient = act.members.get(acceptance.recipient_id)
    unchanged = f"It is still {act.members[task.owner_id].name}'s."

    def refusal(code: str, why: str) -> Refusal:
        return Refusal(code, f"{why} {unchanged}", about=request_id)

    if recipient is None or recipient.public_key is None:
        raise refusal("bad_signature", "That acceptance was not signed by a member.")
    try:
        receipts.verify(receipt, recipient.public_key)
    except receipts.InvalidReceipt as error:
        raise refusal("bad_signature", f"That acceptance does not hold. {error}") from error
    if act.now >= acceptance.expires_at:
        raise refusal("expired", "The time to answer has passed.")
    signed = (acceptance.request_id, acceptance.request_digest, acceptance.task_id)
    as_it_was = (acceptance.task_version, acceptance.original_owner_id)
    if signed != (request_id, request_digest, task.id) or as_it_was != (
        task.version,
        task.owner_id,
    ):
        raise refusal("stale", "The task changed after it was shown. Please read it again.")
    if recipient.id != task.owner_id and (why := eligibility.why_not(act, recipient, task)):
        raise refusal("not_eligible", why)
    if availability and availability.status == "busy":
        raise refusal("busy", f"{recipient.name} is not available then.")


def transfer(
    act: Act,
    task: Task,
    receipt: receipts.Receipt,
    availability: Answer | None,
    *,
    request_id: str,
    request_digest: str,
    asker_id: str | None,
    whole_series: bool = False,
    clashes: Collection[Task] = (),
) -> list[Task]:
    """Give a task to whoever signed for it, if the final check passes.

    Return the occurrences of a series that stay with its old owner: `clashes`, for which the
    signer is busy, and any with a time or title of its own, which is not what they signed for.
    """
    shown, owner_id = (
        series.task_or_template(act, task, whole_series),
        receipt.acceptance.recipient_id,
    )
    check(act, shown, receipt, availability, request_id=request_id, request_digest=request_digest)
    tasks, left = series.tasks_in_scope(act, task, whole_series), []
    if whole_series and owner_id != shown.owner_id:
        left = [each for each in tasks if each in clashes or not series.matches_template(act, each)]
    whole = series.of(act, task) if whole_series else None
    _give(act, [t for t in tasks if t not in left], whole, owner_id, asker_id, needs_cover=False)
    return left


def return_to_asker(act: Act, task: Task, change: Proposal, *, whole_series: bool) -> None:
    """Give a task to whoever changed it, after its owner has declined the change.

    This is the one move with no acceptance: they approved a card that said it might happen.
    The task counts as needing cover, for nobody has agreed to do it.
    """
    if change.state != ProposalState.APPROVED or not change.content.get("asks_again"):
        raise Refusal("approval_required", "Nobody is given a task without agreeing to it.")
    tasks = series.tasks_in_scope(act, task, whole_series)
    whole = series.of(act, task) if whole_series else None
    _give(act, tasks, whole, change.author_id, None, needs_cover=True)


def _give(
    act: Act,
    tasks: list[Task],
    whole: Series | None,
    owner_id: str,
    asker_id: str | None,
    *,
    needs_cover: bool,
) -> None:
    asker_id = None if asker_id == owner_id else asker_id
    for task in tasks:
        task.owner_id, task.asker_id = owner_id, asker_id
        task.needs_cover, task.time_agreed, task.stand_in = needs_cover, True, None
        records.mark_changed(act, task)
    if whole:
        whole.owner_id, whole.asker_id = owner_id, asker_id
        whole.details = whole.details | {"needs_cover": needs_cover, "time_agreed": True}

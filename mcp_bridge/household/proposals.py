"""Drafts, and their wait for approval. Nothing here can approve one: that is `gate`."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from mcp_bridge.common.refusal import ApprovalRequired, Refusal
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal, ProposalState
from mcp_bridge.household.timers import timer
from mcp_bridge.personal.receipts import digest
from mcp_bridge.storage import new_id

LIFETIME = timedelta(hours=24)
REMIND_AFTER = timedelta(hours=1)
OPEN = (ProposalState.DRAFT, ProposalState.WAITING)
CARRIED_OUT = (ProposalState.APPROVED, ProposalState.STANDING)

OnClose = Callable[[Act, Proposal], None]
WhatStands = Callable[[Act, Proposal], list[str]]
_what_stands: dict[str, WhatStands] = {}
_on_close: dict[str, OnClose] = {}

_CLOSED = {
    ProposalState.APPROVED: ("already_approved", "That has already been approved."),
    ProposalState.STANDING: ("already_sent", "That has already been sent."),
    ProposalState.REJECTED: ("rejected", "That was rejected, so nothing was sent."),
    ProposalState.DISCARDED: ("discarded", "That draft was discarded, so nothing was sent."),
    ProposalState.EXPIRED: ("expired", "That expired before it was approved. Please ask again."),
}


def on_close(kind: str) -> Callable[[OnClose], OnClose]:
    """Registers what to tidy when a kind of proposal is rejected, discarded or expires."""

    def register(function: OnClose) -> OnClose:
        _on_close[kind] = function
        return function

    return register


def says_what_stands(kind: str) -> Callable[[WhatStands], WhatStands]:
    """Registers the sentences that tell an author how things stand once their proposal expires."""

    def register(function: WhatStands) -> WhatStands:
        _what_stands[kind] = function
        return function

    return register


def covered(proposal: Proposal) -> dict[str, Any]:
    """What the digest is taken of, and so what an approval or a passkey vouches for."""
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "author": proposal.author_id,
        "content": proposal.content,
    }


def digest_with(proposal: Proposal, content: dict[str, Any]) -> str:
    """The digest that it would have with other content."""
    return digest(covered(proposal) | {"content": content})


def draft(
    act: Act,
    kind: str,
    subject_id: str,
    content: dict[str, Any],
    title: str,
    *,
    expires_at: datetime | None = None,
    author_id: str | None = None,
) -> Proposal:
    """`content` is all that approval will cover, as JSON. `title` reads like "ask Sam to…"."""
    proposal = Proposal(
        id=new_id("prop"),
        household_id=act.household.id,
        author_id=author_id or act.me.id,
        kind=kind,
        subject_id=subject_id,
        state=ProposalState.DRAFT,
        drafted_by=act.actor.assistant_name,
        created_at=act.now,
    )
    _set_content(act, proposal, content, title, expires_at)
    act.session.add(proposal)
    _record(act, proposal, "drafted", f"Drafted: {title}. Nothing has been sent.")
    return proposal


def revise(
    act: Act,
    proposal: Proposal,
    content: dict[str, Any],
    title: str,
    *,
    expires_at: datetime | None = None,
) -> None:
    """Changes the digest too, so a page that shows the old content can no longer approve."""
    require_open(act, proposal)
    _set_content(act, proposal, content, title, expires_at)
    _record(act, proposal, "edited", f"Edited the draft: {title}.")
    if proposal.state == ProposalState.WAITING and notices.call_off(act, proposal.id):
        _tell_author(act, proposal, "approval_waiting")  # What had not gone yet was out of date.


def _set_content(
    act: Act, proposal: Proposal, content: dict[str, Any], title: str, expires_at: datetime | None
) -> None:
    proposal.content, proposal.title = content, title
    proposal.digest = digest(covered(proposal))
    proposal.expires_at = min(expires_at or act.now + LIFETIME, act.now + LIFETIME)
    act.schedule("proposal_expires", proposal.expires_at, proposal_id=proposal.id)


def get(act: Act, proposal_id: str) -> Proposal:
    """One of the actor's own. Another member's draft looks just like one that does not exist."""
    proposal = act.session.get(Proposal, proposal_id)
    if proposal is None or proposal.author_id != act.actor.member_id:
        raise Refusal("not_found", "I can't find that draft.")
    return proposal


def open_about(act: Act, subject_id: str, kind: str | None = None) -> list[Proposal]:
    """Anybody's unapproved proposals on a subject, oldest first: not for showing."""
    rows = select(Proposal).filter_by(subject_id=subject_id).where(Proposal.state.in_(OPEN))
    found = act.session.scalars(rows.order_by(Proposal.created_at))
    return [each for each in found if kind in (None, each.kind)]


def waiting(act: Act) -> list[Proposal]:
    rows = select(Proposal).filter_by(author_id=act.me.id, state=ProposalState.WAITING)
    unexpired = rows.where(Proposal.expires_at > act.now)
    return list(act.session.scalars(unexpired.order_by(Proposal.expires_at, Proposal.id)))


def require_open(act: Act, proposal: Proposal) -> None:
    state = ProposalState(proposal.state)
    if state in OPEN and act.now >= proposal.expires_at:
        state = ProposalState.EXPIRED
    if state not in OPEN:
        raise Refusal(*_CLOSED[state], about=proposal.subject_id)


def card_path(proposal: Proposal) -> str:
    return f"/approvals#{proposal.id}"


def submit(act: Act, proposal: Proposal, *, announce: bool = True) -> None:
    """Puts the card on its author's page. People say yes and walk away, so they are told too."""
    require_open(act, proposal)
    if proposal.state == ProposalState.WAITING:
        return
    proposal.state = ProposalState.WAITING
    _record(act, proposal, "waiting", f"Waiting for approval: {proposal.title}.")
    if announce and act.actor.channel != "page":
        # Someone who has just spoken is awake, whatever their quiet hours.
        _tell_author(act, proposal, "approval_waiting", quiet_hours=act.actor.channel == "system")
    remind_at = act.now + min(REMIND_AFTER, (proposal.expires_at - act.now) / 2)
    act.schedule("proposal_reminder", remind_at, proposal_id=proposal.id)


def request(act: Act, proposal: Proposal) -> dict[str, Any]:
    """What every carrying-out tool does: returns the result if approved, and else refuses."""
    if proposal.state in CARRIED_OUT:
        return proposal.result or {}
    submit(act, proposal)
    raise ApprovalRequired(
        "Nothing has been sent. It needs your approval on the Family Relay page first.",
        about=proposal.subject_id,
        approval_url=act.link("/approvals"),
        proposal_id=proposal.id,
        title=proposal.title,
    )


def settle_by_standing(act: Act, proposal: Proposal, result: dict[str, Any]) -> None:
    """Closes a draft whose fixed sentence went out under a standing approval."""
    require_open(act, proposal)
    stop_reminding(act, proposal)
    proposal.state, proposal.result = ProposalState.STANDING, result


def discard(act: Act, proposal: Proposal) -> None:
    if proposal.state in CARRIED_OUT:
        require_open(act, proposal)
    if proposal.state in OPEN:
        _close(act, proposal, ProposalState.DISCARDED, "Discarded")


def reject(act: Act, proposal: Proposal) -> None:
    require_open(act, proposal)
    _close(act, proposal, ProposalState.REJECTED, "Rejected")


def stop_reminding(act: Act, proposal: Proposal) -> None:
    notices.call_off(act, proposal.id)


def _close(act: Act, proposal: Proposal, state: ProposalState, verb: str) -> None:
    if proposal.state == ProposalState.WAITING:
        stop_reminding(act, proposal)
    proposal.state = state
    _record(act, proposal, state, f"{verb}: {proposal.title}. Nothing was sent.")
    if tidy := _on_close.get(proposal.kind):
        tidy(act, proposal)


def _record(act: Act, proposal: Proposal, kind: str, line: str) -> None:
    history.record(
        act, kind, line, about=proposal.subject_id, readers=[proposal.author_id], private=True
    )


def _tell_author(
    act: Act, proposal: Proposal, template: str, *, quiet_hours: bool = True, **values: Any
) -> None:
    notices.tell(
        act,
        act.members[proposal.author_id],
        template,
        path=card_path(proposal),
        about=proposal.id,
        quiet_hours=quiet_hours,
        true_until=proposal.expires_at if proposal.state in OPEN else None,
        proposal=proposal,
        **values,
    )


@timer("proposal_reminder")
def _remind(act: Act, proposal_id: str) -> None:
    proposal = act.session.get(Proposal, proposal_id)
    if proposal and proposal.state == ProposalState.WAITING and act.now < proposal.expires_at:
        _tell_author(act, proposal, "approval_reminder")


@timer("proposal_expires")
def _expire(act: Act, proposal_id: str) -> None:
    proposal = act.session.get(Proposal, proposal_id)
    if proposal and proposal.state in OPEN and act.now >= proposal.expires_at:
        was_waiting = proposal.state == ProposalState.WAITING
        _close(act, proposal, ProposalState.EXPIRED, "Expired")
        if was_waiting:
            what_stands = _what_stands.get(proposal.kind)
            lines = what_stands(act, proposal) if what_stands else []
            _tell_author(act, proposal, "approval_expired", lines=lines)

"""A press of Approve, on any kind of proposal. Only the companion page may import this."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from mcp_bridge.accounts import passkeys
from mcp_bridge.common.actor import Actor
from mcp_bridge.coordinator import answering
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import gate, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import engine
from mcp_bridge.household.agreements.kind import kind_of
from mcp_bridge.household.calendar_questions import CalendarQuestions
from mcp_bridge.household.models import Proposal
from mcp_bridge.personal import signing
from mcp_bridge.personal.receipts import Acceptance, joint_digest

Proof = dict[str, Any] | None


def approve(
    services: Services, actor: Actor, proposal_id: str, digest: str, form: Mapping[str, str]
) -> Proposal:
    """Approve and carry out a proposal. `form` has the card's choices and any passkey's answer."""

    def prove(act: Act, digest: str) -> Proof:
        return passkeys.verify_signed_digest(
            act.session, services.settings, act.me.id, digest, form.get("passkey")
        )

    return _approve(services, actor, proposal_id, digest, form, prove)


def approver_of_several(
    services: Services, actor: Actor, shown: Mapping[str, str], passkey: str | None
) -> Callable[[str], Proposal]:
    """Check one press for several cards, and return a function that approves one of them by ID.

    `shown` has each card's digest by its ID. A passkey signs the digest of all those digests, and
    each approval keeps that list with the proof, to show that the signature covers it.
    """

    def prove(act: Act) -> Proof:
        gate.require_page(act)
        signed = joint_digest(shown.values())
        proof = passkeys.verify_signed_digest(
            act.session, services.settings, act.me.id, signed, passkey
        )
        return proof and proof | {"digests": list(shown.values())}

    proof = services.store.change(actor, "approve", prove)
    return lambda id: _approve(services, actor, id, shown[id], {}, lambda *_: proof)


def _approve(
    services: Services,
    actor: Actor,
    proposal_id: str,
    digest: str,
    choices: Mapping[str, str],
    prove: Callable[[Act, str], Proof],
) -> Proposal:
    """Approve one proposal. An author who would gain a task signs here, so one press is enough."""
    with services.store.preparing(actor, "approve") as act:
        acceptances, questions = _needed_first(act, gate.check(act, proposal_id, digest))
    receipts = [
        signing.sign(
            services.personal,
            actor.member_id,
            acceptance,
            now=services.clock.now(),
            via_operator=actor.via_operator,
        )
        for acceptance in acceptances
    ]
    # Calendars are first asked now: a question about a draft would show on a Privacy Wall.
    calendars = answering.ask_calendars(services, questions)

    def approve_now(act: Act) -> Proposal:
        proposal = gate.check(act, proposal_id, digest)
        if apply_choices := proposals.kind_of(proposal).apply_choices:
            apply_choices(act, proposal, choices)
        proof = prove(act, proposal.digest)
        return gate.approve(act, proposal_id, proposal.digest, receipts, calendars, proof)

    return services.store.change(actor, "approve", approve_now)


def _needed_first(act: Act, proposal: Proposal) -> tuple[list[Acceptance], CalendarQuestions]:
    """Return what the author must sign, and calendars must be asked, before the lock is taken."""
    kind = proposals.kind_of(proposal)
    questions = kind.candidates(act, proposal) if kind.candidates else CalendarQuestions()
    if kind.agreement is None:
        return [], questions
    agreement = kind.agreement(act, proposal)
    acceptances = engine.authors_acceptances(act, agreement)
    gains = kind_of(agreement).gains(act, agreement) if acceptances else []
    return acceptances, replace(questions, gains=gains)

"""A press of Approve. Only the companion page may import this."""

from collections.abc import Callable, Mapping

from mcp_bridge.accounts import passkeys
from mcp_bridge.common.actor import Actor
from mcp_bridge.contract.handoffs import HandoffResult
from mcp_bridge.contract.plans import PlanView
from mcp_bridge.coordinator import cover
from mcp_bridge.coordinator.plans import calendars
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import gate, ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import granting, messages
from mcp_bridge.household.handoffs import sending, taking_back
from mcp_bridge.household.models import Proposal
from mcp_bridge.household.plans import asks, snapshots
from mcp_bridge.household.plans.outline import Outline
from mcp_bridge.household.tasks import editing, slots
from mcp_bridge.personal import signing
from mcp_bridge.personal.receipts import Acceptance, Receipt

Prepare = Callable[[Services, Actor, Proposal, Mapping[str, str]], gate.CarryOut]
"""Gathers, with no lock held, whatever carrying out needs from outside the household."""


def _prepare_take_back(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> gate.CarryOut:
    """Its author gains a task, so they sign for it and their calendar is asked, as for Accept."""
    with services.store.reading(actor) as act:
        acceptance = taking_back.acceptance(act, proposal)
        times = slots.to_take(act, *taking_back.subject(act, proposal))
    receipt = _sign(services, actor, acceptance)
    calendar = services.availability.check_slots(actor.member_id, times)

    def take_back(act: Act, approved: Proposal) -> HandoffResult:
        ownership.pin_key(act, receipt.public_key)
        return taking_back.carry_out(act, approved, receipt, calendar)

    return take_back


def _prepare_plan(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> gate.CarryOut:
    """Its author signs for any task that they would gain, so that one press is enough."""
    with services.store.reading(actor) as act:
        acceptances, usual = asks.authors_acceptances(act, proposal), snapshots.question(act)
    signed = [_sign(services, actor, acceptance) for acceptance in acceptances]
    outline = Outline.model_validate(proposal.content)
    answers = calendars.ask_about_gains(services, outline, usual) if signed else {}

    def put_to_household(act: Act, approved: Proposal) -> PlanView:
        for receipt in signed:
            ownership.pin_key(act, receipt.public_key)
        return asks.carry_out(act, approved, signed, answers)

    return put_to_household


def _sign(services: Services, actor: Actor, acceptance: Acceptance) -> Receipt:
    return signing.sign(
        services.personal,
        actor.member_id,
        acceptance,
        now=services.clock.now(),
        via_operator=actor.via_operator,
    )


KINDS: dict[str, Prepare] = {
    "handoff": cover.prepare,
    "take_back": _prepare_take_back,
    "task_change": lambda *_: editing.carry_out,
    "plan": _prepare_plan,
    "message": lambda *_: messages.carry_out,
    "standing": lambda *_: granting.carry_out,
}


def approve(
    services: Services, actor: Actor, proposal_id: str, digest: str, form: Mapping[str, str]
) -> Proposal:
    """`digest` is of what the card showed; `form` has its ticks and any passkey's answer."""
    with services.store.preparing(actor, "approve") as act:
        proposal = gate.check(act, proposal_id, digest)
    carry_out = KINDS[proposal.kind](services, actor, proposal, form)

    def approve_now(act: Act) -> Proposal:
        chosen = gate.check(act, proposal_id, digest)
        if chosen.kind == "handoff" and "ask_next" in form:
            _take_tick(act, chosen, form["ask_next"] == "yes")
        answer = form.get("passkey")
        proof = passkeys.check(act.session, services.settings, act.me.id, chosen.digest, answer)
        return gate.approve(act, proposal_id, chosen.digest, carry_out, proof)

    return services.store.change(actor, "approve", approve_now)


def _take_tick(act: Act, proposal: Proposal, ask_next: bool) -> None:
    """The tick becomes part of the content, so the digest and any passkey must cover it."""
    content, title = sending.as_ticked(act, proposal, ask_next)
    if content != proposal.content:
        proposals.revise(act, proposal, content, title, expires_at=proposal.expires_at)

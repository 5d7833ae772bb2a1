"""A press of Approve. Only the companion page may import this."""

from collections.abc import Callable, Mapping

from mcp_bridge.accounts import passkeys
from mcp_bridge.actor import Actor
from mcp_bridge.coordinator import care, cover
from mcp_bridge.household import gate
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import withdrawing
from mcp_bridge.household.models import Proposal
from mcp_bridge.household.plans import asks
from mcp_bridge.household.tasks import editing
from mcp_bridge.services import Services

Prepare = Callable[[Services, Actor, Proposal, Mapping[str, str]], gate.CarryOut]
"""Gathers, with no lock held, whatever carrying out needs from outside the household."""

KINDS: dict[str, Prepare] = {
    "handoff": cover.prepare,
    "take_back": lambda *_: withdrawing.carry_out_take_back,
    "task_change": lambda *_: editing.carry_out,
    "plan": lambda *_: asks.carry_out,
    "message": care.prepare_message,
    "standing": care.prepare_standing,
}


def approve(
    services: Services, actor: Actor, proposal_id: str, digest: str, form: Mapping[str, str]
) -> Proposal:
    """`digest` is of what the card showed; `form` has its ticks and any passkey's answer."""
    with services.store.preparing(actor, "approve") as act:
        proposal = gate.check(act, proposal_id, digest)
    carry_out = KINDS[proposal.kind](services, actor, proposal, form)

    def approve_now(act: Act) -> Proposal:
        proof = passkeys.check(
            act.session, services.settings, act.me.id, digest, form.get("passkey")
        )
        return gate.approve(act, proposal_id, digest, carry_out, proof)

    return services.store.change(actor, "approve", approve_now)

"""A press of Accept on a plan's card. Only the companion page may import this."""

from mcp_bridge.common.actor import Actor
from mcp_bridge.coordinator import accepting
from mcp_bridge.coordinator.plans import calendars, solving
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.plans import asks, snapshots
from mcp_bridge.household.plans.models import Plan


def accept(
    services: Services, actor: Actor, ask_id: str, digest: str, passkey: str | None = None
) -> Plan:
    """Signs, asks again about everyone who would gain a task, and only then takes the lock."""
    with services.store.preparing(actor, "accept") as act:
        ask = asks.open_ask(act, ask_id)
        acceptance, outline = asks.acceptance(act, ask), ask.plan.outline
        usual = snapshots.question(act)
    receipt = accepting.sign(services, actor, acceptance, digest, passkey)
    answers = calendars.ask_about_gains(services, outline, usual)
    plan = services.store.change(actor, "accept", lambda act: asks.accept(act, receipt, answers))
    solving.try_again(services, plan)
    return plan

"""A press of Accept on a plan's card. Only the companion page may import this."""

from mcp_bridge.actor import Actor
from mcp_bridge.coordinator import accepting
from mcp_bridge.coordinator.availability import Question
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.household.plans import asks
from mcp_bridge.household.plans.models import Plan
from mcp_bridge.services import Services


def accept(
    services: Services, actor: Actor, ask_id: str, digest: str, passkey: str | None = None
) -> Plan:
    """Signs, asks again about everyone who would gain a task, and only then takes the lock."""
    with services.store.preparing(actor, "accept") as act:
        ask = asks.open_ask(act, ask_id)
        acceptance, outline = asks.acceptance(act, ask), ask.plan.outline
    receipt = accepting.sign(services, actor, acceptance, digest, passkey)
    # Someone who only agrees to a new time is not asked: their calendar may hold the task itself.
    gained = {
        entry.task_id: Question(entry.after.owner_id, entry.task_id, *entry.after.span)
        for entry in outline.to_agree
        if entry.after.span and not (entry.before and entry.before.owner_id == entry.after.owner_id)
    }
    answers = dict(zip(gained, services.availability.check_each([*gained.values()]), strict=True))
    plan = services.store.change(actor, "accept", lambda act: asks.accept(act, receipt, answers))
    solving.try_again(services, plan)
    return plan

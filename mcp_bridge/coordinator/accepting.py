"""A press of Accept. Only the companion page may import this."""

from mcp_bridge.accounts import passkeys
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import HandoffResult
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import gate, ownership
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import answers, clashes, records
from mcp_bridge.personal import signing
from mcp_bridge.personal.receipts import Acceptance, PasskeyProof, Receipt


def accept(
    services: Services, actor: Actor, handoff_id: str, digest: str, passkey: str | None = None
) -> HandoffResult:
    """Signs, asks the member's calendar once more, and only then takes the lock."""
    with services.store.preparing(actor, "accept") as act:
        handoff = records.get(act, handoff_id)
        acceptance = answers.acceptance(act, handoff)
        times = clashes.to_check_on_accepting(act, handoff)
    receipt = sign(services, actor, acceptance, digest, passkey)
    calendar = services.availability.check_slots(actor.member_id, times)
    return services.store.change(
        actor, "accept", lambda act: answers.accept(act, receipt, calendar)
    )


def sign(
    services: Services, actor: Actor, acceptance: Acceptance, digest: str, passkey: str | None
) -> Receipt:
    """The member's signature on `acceptance`, if `digest` shows that it is what they read."""
    public_key = services.personal.public_key(actor.member_id)

    def vouch(act: Act) -> PasskeyProof | None:
        gate.require_page(act)
        if digest != acceptance.digest:
            sentence = "This changed after the page was shown, so it is not yours. Read it again."
            raise Refusal("stale", sentence, about=acceptance.request_id)
        ownership.pin_key(act, public_key)
        proof = passkeys.check(act.session, services.settings, act.me.id, digest, passkey)
        return PasskeyProof(**proof) if proof else None

    return signing.sign(
        services.personal,
        actor.member_id,
        acceptance,
        passkey=services.store.change(actor, "accept", vouch),
        now=services.clock.now(),
        via_operator=actor.via_operator,
    )

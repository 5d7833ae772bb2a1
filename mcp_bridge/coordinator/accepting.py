"""A press of Accept, on any kind of agreement. Only the companion page may import this."""

from mcp_bridge.accounts import passkeys
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.coordinator import answering
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import gate, ownership
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.agreements.engine import AcceptResult
from mcp_bridge.household.agreements.kind import kind_of
from mcp_bridge.household.calendar_questions import CalendarQuestions
from mcp_bridge.personal import signing
from mcp_bridge.personal.receipts import PasskeyProof


def accept(
    services: Services,
    actor: Actor,
    request_id: str,
    digest: str,
    passkey: str | None = None,
    note: str | None = None,
) -> AcceptResult:
    """Sign, ask calendars once more, and then accept. `digest` is of what the card showed."""
    with services.store.preparing(actor, "accept") as act:
        mine = asks.to_answer(act, request_id)
        acceptances, current = asks.acceptances(act, mine), asks.card_digest(act, mine)
        agreement, kind = mine[0].agreement, kind_of(mine[0].agreement)
        if digest != current and mine[0].state == Asked.DECLINED:
            raise kind.refuse_answer(act, agreement, mine[0])
        gains = kind.gains(act, agreement)
    public_key = services.personal.public_key(actor.member_id)

    def vouch(act: Act) -> PasskeyProof | None:
        gate.require_page(act)
        if digest != current:
            sentence = "This changed after the page was shown, so it is not yours. Read it again."
            raise Refusal("stale", sentence, about=request_id)
        ownership.pin_key(act, public_key)
        proof = passkeys.verify_signed_digest(
            act.session, services.settings, act.me.id, digest, passkey
        )
        return PasskeyProof(**proof) if proof else None

    proof = services.store.change(actor, "accept", vouch)
    receipts = [
        signing.sign(
            services.personal,
            actor.member_id,
            acceptance,
            passkey=proof if acceptance.digest == digest else None,
            now=services.clock.now(),
            via_operator=actor.via_operator,
        )
        for acceptance in acceptances
    ]
    calendars = answering.ask_calendars(services, CalendarQuestions(gains=gains))
    result = services.store.change(
        actor, "accept", lambda act: gate.accept(act, request_id, digest, receipts, calendars, note)
    )
    solving.replan_if_off(services, result.agreement)
    return result

"""Every kind of proposal, and every kind of agreement. The keys are stored, so keep them.

A proposal is what its author must approve. An agreement is what other people must accept.
"""

from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household import rotas
from mcp_bridge.household.agreements.kind import AgreementKind
from mcp_bridge.household.away import drafts as away_drafts
from mcp_bridge.household.away import leaving
from mcp_bridge.household.care import granting, messages
from mcp_bridge.household.handoffs import (
    agreeing,
    cards,
    drafts,
    editing,
    records,
    sending,
    taking_back,
    unapproved,
)
from mcp_bridge.household.notes import consents as note_consents
from mcp_bridge.household.notes import writing as notes
from mcp_bridge.household.offers import agreeing as offers
from mcp_bridge.household.offers.deal import OFFER, SWAP
from mcp_bridge.household.plans import agreeing as plan_agreeing
from mcp_bridge.household.plans import cards as plan_cards
from mcp_bridge.household.plans import drafts as plan_drafts
from mcp_bridge.household.plans import records as plan_records
from mcp_bridge.household.proposals import ProposalKind
from mcp_bridge.household.unreported import watches

PROPOSALS: dict[str, ProposalKind] = {
    records.PROPOSAL_KIND: ProposalKind(
        describe=cards.describe_request,
        carry_out=sending.carry_out,
        is_public=True,
        allows_standing_approval=True,
        put_up=drafts.put_up,
        apply_choices=sending.apply_choices,
        candidates=sending.candidates,
        page=sending.page,
        on_dropped=unapproved.on_dropped,
    ),
    taking_back.KIND: ProposalKind(
        describe=cards.describe_take_back,
        carry_out=taking_back.carry_out,
        is_public=True,
        agreement=taking_back.agreement,
    ),
    editing.PROPOSAL_KIND: ProposalKind(
        describe=cards.describe_change,
        carry_out=editing.carry_out,
        is_public=True,
    ),
    plan_records.PROPOSAL_KIND: ProposalKind(
        describe=plan_cards.describe_proposal,
        carry_out=plan_agreeing.carry_out,
        is_public=True,
        put_up=plan_drafts.put_up,
        agreement=plan_agreeing.agreement,
        on_dropped=plan_drafts.on_dropped,
        after_expiry=plan_drafts.after_expiry,
    ),
    **dict.fromkeys(
        (OFFER, SWAP),
        ProposalKind(
            describe=offers.describe,
            carry_out=offers.carry_out,
            is_public=True,
            agreement=offers.agreement,
            page=offers.page,
        ),
    ),
    away_drafts.KIND: ProposalKind(
        describe=away_drafts.describe,
        carry_out=leaving.carry_out,
        put_up=away_drafts.put_up,
        candidates=leaving.candidates,
        page=leaving.page,
    ),
    rotas.KIND: ProposalKind(
        describe=rotas.describe,
        carry_out=rotas.carry_out,
        is_public=True,
        candidates=rotas.candidates,
    ),
    messages.KIND: ProposalKind(
        describe=messages.describe,
        carry_out=messages.carry_out,
        allows_standing_approval=True,
    ),
    granting.KIND: ProposalKind(describe=granting.describe, carry_out=granting.carry_out),
    watches.KIND: ProposalKind(describe=watches.describe, carry_out=watches.carry_out),
    notes.KIND: ProposalKind(
        describe=notes.describe, carry_out=notes.carry_out, after_expiry=notes.after_expiry
    ),
    note_consents.KIND: ProposalKind(
        describe=note_consents.describe, carry_out=note_consents.carry_out
    ),
}

AGREEMENTS: dict[str, AgreementKind] = {
    Kind.REQUEST: agreeing.HandoffAgreement(),
    Kind.COVER: agreeing.HandoffAgreement(),
    Kind.HAND_BACK: agreeing.HandoffAgreement(),
    Kind.CHANGE: agreeing.ChangeAgreement(),
    Kind.PLAN: plan_agreeing.PlanAgreement(),
    taking_back.KIND: taking_back.TakeBackAgreement(),
    OFFER: offers.OfferAgreement(),
    SWAP: offers.SwapAgreement(),
}

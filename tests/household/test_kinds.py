"""The table of kinds: nothing is carried out without the gate, and nothing is public by default."""

import inspect
from dataclasses import dataclass

import pytest

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import kinds, proposals
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.consent import Approval, Consent
from mcp_bridge.household.models import Proposal
from mcp_bridge.household.proposals import ProposalKind


@pytest.mark.parametrize("name", kinds.PROPOSALS)
def test_carrying_out_needs_an_approval_and_not_just_a_proposal(name):
    carry_out = kinds.PROPOSALS[name].carry_out
    _, second = inspect.signature(carry_out).parameters.values()
    assert second.annotation is Approval
    with pytest.raises(AttributeError, match="'Proposal' object has no attribute 'proposal'"):
        carry_out(None, Proposal(kind=name, state="approved"))


def test_only_the_gate_can_make_an_approval_or_a_consent():
    @dataclass(frozen=True)
    class Forged(Approval):
        pass

    for forged in (Approval, Forged):
        with pytest.raises(TypeError, match="Only the gate"):
            forged(Proposal(), [], CalendarAnswers())
    with pytest.raises(TypeError, match="Only the gate"):
        Consent("ho_1", "", [], CalendarAnswers(), None)


def test_a_kind_is_private_and_never_standing_unless_it_says_otherwise():
    plain = ProposalKind(describe=dict, carry_out=print)
    assert not plain.is_public
    assert not plain.allows_standing_approval
    public = {name for name, kind in kinds.PROPOSALS.items() if kind.is_public}
    assert public.isdisjoint({"message", "standing"})


@pytest.mark.parametrize("name", sorted(kinds.PROPOSALS.keys() - {"message", "handoff"}))
def test_a_standing_approval_settles_nothing_but_a_message_or_a_request(name):
    with pytest.raises(Refusal, match="No standing approval"):
        proposals.settle_by_standing(None, Proposal(kind=name), {})

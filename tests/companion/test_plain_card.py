from mcp_bridge.contract.common import Result
from mcp_bridge.household import kinds, proposals
from mcp_bridge.household.proposals import ProposalKind


def test_a_kind_with_no_template_shows_its_facts_as_text_and_can_be_approved(relay, monkeypatch):
    approved = []

    def carry_out(act, approval):
        approved.append(approval.proposal.content)
        return Result(sentence="Done.")

    def submit(act):
        proposals.submit(act, proposals.draft(act, "toast", "t", {"to": "<b>Sam</b>"}, "toast"))

    kind = ProposalKind(lambda act, proposal: {"facts": proposal.content}, carry_out)
    monkeypatch.setitem(kinds.PROPOSALS, "toast", kind)
    relay.services.store.change(relay.actor("Priya"), "toast", submit)
    relay.page("Priya").press("Approve", containing="to <b>Sam</b>")
    assert approved == [{"to": "<b>Sam</b>"}]

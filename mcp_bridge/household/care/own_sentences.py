"""Sends a sentence or a request that its author approved beforehand, with no visit to the page.

Nothing that is said at the time goes with it. The words are those stored with the approval.
"""

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.care import ReadySentence, SentenceSent
from mcp_bridge.contract.handoffs import Asked, Kind, Stage
from mcp_bridge.household import history, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, disclosures, routines, standing
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import Saying, StandingApproval
from mcp_bridge.household.handoffs import (
    drafts,
    editing,
    records,
    sending,
    stages,
    views,
    withdrawing,
)
from mcp_bridge.household.handoffs.candidates import Whom
from mcp_bridge.household.models import Handoff
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.storage import new_id

_SENT_ON_REQUEST = (*standing.OWN, Saying.TO_ASK, Saying.RING_ME)


def ready(act: Act) -> list[ReadySentence]:
    """Return the approved sentences that this assistant may send for the actor."""
    approvals = _usable(act)
    people = address_book.of(act, act.me) if approvals else []
    names = {each.id: each.name for each in people if each.reachable}
    return [
        ReadySentence(
            id=each.id,
            kind=each.saying,
            text=each.words or each.sentence,
            recipients=to,
        )
        for each in approvals
        if (to := [names[one] for one in each.recipient_ids if one in names])
    ]


def send(act: Act, approval_id: str, recipients: list[str]) -> SentenceSent:
    """Send one of the `ready` sentences to `recipients`, or else to all whom it names."""
    approval = next((each for each in _usable(act) if each.id == approval_id), None)
    if approval is None:
        raise Refusal("not_found", "That sentence is no longer approved, so nothing was sent.")
    people = address_book.find_reachable(
        act, recipients or [each.id for each in standing.named_in(act, approval)]
    )
    if others := [each.name for each in people if each.id not in approval.recipient_ids]:
        sentence = f"You didn't approve that sentence for {listed(others)}, so nothing was sent."
        raise Refusal("not_approved", sentence)
    is_request = approval.saying == Saying.OWN_REQUEST
    sent = (_ask if is_request else _tell)(act, approval, people)
    sent.sentence = f"{sent.sentence} {standing.announce_first_use(act, approval.key)}".strip()
    return sent


def _usable(act: Act) -> list[StandingApproval]:
    return [
        each
        for each in standing.all_of(act, act.me)
        if each.saying in _SENT_ON_REQUEST
        and not each.on_hold
        and act.actor.assistant_id in each.assistant_ids
    ]


def _tell(act: Act, approval: StandingApproval, people: list[Reader]) -> SentenceSent:
    about = new_id("note")
    told = standing.use(act, act.me, approval.key, about=about, to=[each.id for each in people])
    if not told:
        raise _over_the_limit(approval)
    return SentenceSent(id=about, sentence=disclosures.progress(act, told))


def _ask(act: Act, approval: StandingApproval, people: list[Reader]) -> SentenceSent:
    """Ask them all at once, because going on to a next person would need another approval."""
    _make_way(act, approval)
    whom = Whom([each.id for each in people], all_at_once=True)
    handoff = records.get(
        act, drafts.new_request(act, Details.of(title=approval.sentence), whom).id
    )
    proposal = drafts.proposal_of(act, handoff)
    proposals.settle_by_standing(act, proposal, {})
    proposal.approved_at, approval.used = approval.given_at, True
    line = f"{act.me.name} asked under a standing approval: {approval.words}"
    history.record(act, "standing_used", line, about=handoff.id, shared=True)
    result = sending.carry_out_standing(act, proposal)
    proposal.result = result.model_dump(mode="json")
    asked = listed(act.members[each.member_id].name for each in handoff.asks_in(Asked.INVITED))
    asking = f"I'm asking {asked}. Nobody has accepted yet."
    return SentenceSent(id=handoff.id, sentence=asking if asked else result.sentence)


def _make_way(act: Act, approval: StandingApproval) -> None:
    """Refuse a request that is already in hand, and withdraw an earlier one that nobody took."""
    midnight = routines.midnight(act.me, routines.today(act, act.me))
    theirs = select(Handoff).filter_by(household_id=act.household.id, asker_id=act.me.id)
    same = theirs.filter_by(kind=Kind.REQUEST).where(
        Handoff.terms["title"].as_string() == approval.sentence,
        Handoff.terms["start"].as_string().is_(None),
        Handoff.approved_at.is_not(None),
    )
    today = act.session.scalars(same.where(Handoff.approved_at >= midnight)).all()
    unsettled = act.session.scalars(same.where(Handoff.stage.in_(stages.UNSETTLED))).all()
    for handoff in (*unsettled, *today):
        if handoff.stage in (*stages.ASKING, Stage.ACCEPTED):
            status = views.view(act, handoff).status
            raise Refusal("already_asking", f"You've already asked. {status}", about=handoff.id)
    if len(today) >= approval.daily_limit:
        raise _over_the_limit(approval)
    for handoff in unsettled:
        withdrawing.withdraw(act, handoff.id)
        editing.apply_change(act, records.task_of(act, handoff), Change(cancelled=True))


def _over_the_limit(approval: StandingApproval) -> Refusal:
    times = "once" if approval.daily_limit == 1 else counted(approval.daily_limit, "time")
    sentence = f"I've already sent that {times} today, which is the limit that you chose."
    return Refusal("daily_limit", f"{sentence} It has not gone again.")

"""Everything that one member may see of their household, in one read."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from mcp_bridge.contract.household import HouseholdView, MemberView, Recent, Waiting
from mcp_bridge.household import members, places, proposals, recent, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs import views as handoff_views
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.tasks import records, series, views

AHEAD = timedelta(days=15)  # Today, and two whole weeks.
BEHIND = timedelta(days=7)

Asks = Callable[[Act], Iterable[Waiting]]
_other_asks: list[Asks] = []


def asks_to_accept(source: Asks) -> Asks:
    """Registers a source, other than handoffs, of things that wait for the actor to accept."""
    _other_asks.append(source)
    return source


def waiting(act: Act) -> list[Waiting]:
    to_approve = [
        Waiting(action="approve", kind=proposal.kind, title=proposal.title)
        for proposal in proposals.waiting(act)
    ]
    to_accept = [
        Waiting(
            action="accept",
            kind=handoffs.PROPOSAL_KIND,
            title=Terms.of(handoff).title,
            asker=act.members[handoff.asker_id].name,
        )
        for handoff in handoffs.awaiting_me(act)
    ]
    return to_approve + to_accept + [each for source in _other_asks for each in source(act)]


def brief(act: Act) -> HouseholdView:
    last, people = recent.recall(act), members.present(act)
    return HouseholdView(
        sentence=f"{act.household.name} has {text.listed(each.name for each in people)}.",
        name=act.household.name,
        revision=act.household.revision,
        now=act.now.astimezone(act.me.zone),
        time_zone=act.me.time_zone,
        emergency_number=act.household.emergency_number,
        approval_url=act.link("/approvals"),
        me=_member(act.me),
        members=[_member(member) for member in people],
        recent=last and Recent(tool=last.tool, subject_id=last.subject_id, sentence=last.sentence),
    )


def full(act: Act) -> HouseholdView:
    today = records.midnight(act)
    found = records.between(act, today - BEHIND, today + AHEAD, untimed=True)
    tasks = [views.view(act, task) for task in found]
    return brief(act).model_copy(
        update={
            "places": []
            if act.me.role == Role.HELPER
            else [each.name for each in places.listed(act)],
            "tasks": [task for task in tasks if task.start is None or task.start >= today],
            "earlier": [task for task in tasks if task.start and task.start < today],
            "paused": [
                views.view(act, task)
                for task in series.paused(act)
                if records.can_see(act.me, task)
            ],
            "handoffs": [handoff_views.view(act, each) for each in handoffs.listed(act)],
            "waiting": waiting(act),
        }
    )


def _member(member: Member) -> MemberView:
    return MemberView(
        id=member.id,
        name=member.name,
        nicknames=member.nicknames,
        role=member.role,
        time_zone=member.time_zone,
        can_be_asked=member.has_account,
    )

"""The values that a plan's cards and its page are drawn from."""

from typing import Any

from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal
from mcp_bridge.household.plans import reachability, records, views
from mcp_bridge.household.plans.models import Plan


def drawing(act: Act, plan: Plan) -> dict[str, Any]:
    """Return the values that plans/parts.html needs to show a plan."""
    outline, entries = plan.outline, records.entries_for(act.me, plan)
    absences = outline.absences if records.sees_everything(act.me, plan) else ()
    return {
        "plan": views.view(act, plan),
        "because": views.describe_causes(act, plan),
        "absences": absences,
        "entries": {entry.task_id: entry for entry in entries},
        "left_alone": [entry.title for entry in entries if entry.task_id in outline.left_alone],
    }


def describe_proposal(act: Act, proposal: Proposal) -> dict[str, Any]:
    plan = records.get(act, proposal.subject_id)
    outline = plan.outline
    return drawing(act, plan) | {
        "asked": [act.members[member_id].name for member_id in outline.others_to_agree],
        "gained": [each.title for each in outline.to_agree if each.after.owner_id == act.me.id],
        "too_late_for": reachability.too_late_for(act, plan),
        "out_of_reach": reachability.out_of_reach(act, plan),
        "answer_by": reachability.answer_by(act, plan),
    }

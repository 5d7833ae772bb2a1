"""Says who may reopen a member's helped set-up, and keeps what is private from any helper."""

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.household import HouseholdView
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs.stages import UNSENT
from mcp_bridge.household.models import Member, Role

# Talk has only these tools while somebody helps, so that a new tool is closed until it is listed.
TOOLS_TO_TRY = frozenset(
    (
        *("get_household", "list_tasks", "list_contacts", "note_speaker"),
        *("add_task", "update_task", "report_done", "check_in", "asked_for_help"),
        *("propose_notify", "send_notification", "create_handoff", "send_invitation"),
        *("discard_draft", "list_reminders", "record_reminder", "forget_reminders"),
    )
)


def can_help(member: Member) -> bool:
    """Return True unless they have left, or may not see the tasks that a set-up shows."""
    return member.has_account and member.role != Role.HELPER


def reopener(act: Act, member: Member) -> Member | None:
    """Return the person whom the member has allowed to reopen their set-up, if they still can."""
    helper = act.members.get(member.reopener_id or "")
    return helper if helper and can_help(helper) else None


def too_private(helped_by: str) -> Refusal:
    sentence = f"That is private, so not while {helped_by} is helping. Ask your own Echo."
    return Refusal("private", sentence)


def without_private(shown: HouseholdView) -> HouseholdView:
    """Return the household with no drafts, answers' notes, last change or count of messages."""
    sent = [each for each in shown.handoffs if each.stage not in UNSENT and not each.proposal_id]
    for candidate in (each for handoff in sent for each in handoff.candidates):
        candidate.note = None  # It is for the asker alone.
    by_voice = shown.by_voice.model_copy(update={"unheard": 0})
    hidden = {"waiting": [], "recent": None, "handoffs": sent, "by_voice": by_voice}
    return shown.model_copy(update=hidden)

"""Old names, until their users have moved."""

from mcp_bridge.accounts import holds
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import after_restore, standing
from mcp_bridge.household.models import Member

hold_sharing = after_restore.hold_sharing
is_on_hold = standing.is_on_hold
stop_other_services = after_restore.stop_other_services


def remind_those_named(act: Act, author: Member) -> None:
    held = [each for each in act.members.values() if holds.is_on_hold(act.session, each.id)]
    after_restore.remind_recipients(act, author, held)

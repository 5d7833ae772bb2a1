"""Old names, until their users have moved."""

from mcp_bridge.household.care import after_restore, standing

hold_sharing = after_restore.hold_sharing
is_on_hold = standing.is_on_hold
stop_other_services = after_restore.stop_other_services

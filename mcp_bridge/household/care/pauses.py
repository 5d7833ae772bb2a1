"""Old names, until their users have moved."""

from mcp_bridge.household.care import routine_changes, routines

announce = routine_changes.announce_pause
not_ended = routines.pauses_ahead

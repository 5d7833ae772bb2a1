"""Old names, until their users have moved."""

from mcp_bridge.household.care import sharing_warnings

take_back = sharing_warnings.take_back
unheard = sharing_warnings.unheard

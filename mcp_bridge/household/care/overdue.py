"""Old names, until their users have moved."""

from mcp_bridge.household.care import alerts

own = alerts.own_overdue

"""Old names, until their users have moved."""

from mcp_bridge.household.care import personal_data

export = personal_data.export
forget = personal_data.forget
prune = personal_data.prune

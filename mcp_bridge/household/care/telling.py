"""Old names, until their users have moved."""

from mcp_bridge.household.care import disclosures

on = disclosures.on_subject
progress = disclosures.progress
tell = disclosures.tell
views = disclosures.views

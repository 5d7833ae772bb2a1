"""The old home of `changes.merge` and `changes.supersede`, until their users follow."""

from mcp_bridge.household.tasks import changes

merged, replaced = changes.merge, changes.supersede

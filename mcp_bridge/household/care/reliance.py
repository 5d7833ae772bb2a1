"""Old names, until their users have moved."""

from mcp_bridge.household.care import sharing_warnings

gaps = sharing_warnings.gaps
is_unlinked = sharing_warnings.is_unlinked
warn_of_unlinking = sharing_warnings.warn_of_unlinking

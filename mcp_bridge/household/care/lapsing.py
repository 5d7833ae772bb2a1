"""Old names, until their users have moved."""

from mcp_bridge.household.care import end_dates

topic = end_dates.warning_topic
watch = end_dates.set_timers

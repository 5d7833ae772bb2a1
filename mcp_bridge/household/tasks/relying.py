"""The old home of `reminders.tell_about_cover`, until its users follow."""

from mcp_bridge.household.tasks import reminders

tell = reminders.tell_about_cover

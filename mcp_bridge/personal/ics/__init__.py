"""Reads iCalendar files for one purpose: when is their owner busy?

The usual whole-file parsers fail a feed over one bad event, read a zone that they do not know as
local time, and share custom zones between files. Each of those can turn busy into free. Here,
whatever cannot be understood becomes a doubt about the time that it might cover.
"""

from mcp_bridge.personal.ics.model import Calendar, Entry, Period, Reading, Unreadable
from mcp_bridge.personal.ics.occurrences import between
from mcp_bridge.personal.ics.reader import MAX_BYTES, read

__all__ = ["MAX_BYTES", "Calendar", "Entry", "Period", "Reading", "Unreadable", "between", "read"]

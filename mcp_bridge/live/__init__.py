"""Tells open pages, over server-sent events, when something that they may see has changed."""

from mcp_bridge.live.endpoint import LiveEndpoint
from mcp_bridge.live.positions import START, newest_line

__all__ = ["START", "LiveEndpoint", "newest_line"]

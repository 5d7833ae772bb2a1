"""Tells open pages, over server-sent events, when something that they may see has changed."""

from mcp_bridge.server.live.endpoint import LiveEndpoint

__all__ = ["LiveEndpoint"]

"""The companion page: the only place where a person approves or accepts."""

from mcp_bridge.companion.app import create_app

__all__ = ["create_app"]

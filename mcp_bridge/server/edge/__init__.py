"""What every request passes first: proxy headers, Host and Origin checks, and size limits."""

from mcp_bridge.server.edge.guard import guard

__all__ = ["guard"]

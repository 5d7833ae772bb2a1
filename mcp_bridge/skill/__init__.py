"""The Alexa skill. It reaches the household only over MCP, so it also runs alone on Lambda."""

from mcp_bridge.skill.handlers import build_skill

__all__ = ["build_skill"]

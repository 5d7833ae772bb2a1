"""The coordinator and personal MCP servers. A tool reads its input and calls one rule."""

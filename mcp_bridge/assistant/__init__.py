"""An optional language model, trusted no more than any other MCP client."""

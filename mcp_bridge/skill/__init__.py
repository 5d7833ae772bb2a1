"""The Alexa skill. It reaches the household only over MCP, so it also runs alone on Lambda."""

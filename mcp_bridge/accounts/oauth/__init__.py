"""One OAuth 2.1 authorization server on Authlib, for Alexa and for MCP clients alike."""

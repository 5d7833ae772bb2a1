"""The typed tool results that the skill and the tools share. Imports nothing but pydantic."""

"""Saves and restores a whole installation, which is also how one moves between databases."""

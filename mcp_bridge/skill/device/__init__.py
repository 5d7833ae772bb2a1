"""Handles what a real Echo adds to a conversation: accounts, its time zone, cards and a screen."""

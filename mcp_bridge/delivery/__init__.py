"""Reaching people: the outbox, its channels and each recipient's preferences."""

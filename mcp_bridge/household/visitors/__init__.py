"""Keeps a visitor at a member's Echo from being taken for that member."""

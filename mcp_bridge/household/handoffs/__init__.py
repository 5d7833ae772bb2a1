"""Asking others to take a task. Start with `stages`, which says who may do what, and when."""

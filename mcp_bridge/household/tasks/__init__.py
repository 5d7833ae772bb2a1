"""Tasks: what they are, who may do them, and how they repeat and change.

`recurrence` alone expands a repeat into days, and `timing` words and compares a task's time.
Nothing here imports the handoffs, which are built on this package.
"""

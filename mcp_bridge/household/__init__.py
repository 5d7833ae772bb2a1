"""The rules: members, tasks, proposals, handoffs and history. Synchronous, and knows no web."""

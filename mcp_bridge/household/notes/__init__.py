"""The family's notes: words that are kept as they were approved, and never interpreted."""

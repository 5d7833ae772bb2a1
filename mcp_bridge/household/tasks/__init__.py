"""Tasks: what they are, who may do them, how they repeat, change and get done."""

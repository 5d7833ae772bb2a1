"""Every sentence that the skill speaks, one module a subject, as plain text."""

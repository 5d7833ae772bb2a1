"""One member's own store: their calendar and their signing key. Only answers leave it."""

"""The operator's work: setting up, opening, checking, backing up and restoring a server."""

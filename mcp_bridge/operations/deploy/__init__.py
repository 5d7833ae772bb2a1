"""Gets an installation ready for an Echo: guided set-up, the skill's package, and checks."""

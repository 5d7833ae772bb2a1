"""The example households, a local mailbox, and a clock that moves only when told to."""

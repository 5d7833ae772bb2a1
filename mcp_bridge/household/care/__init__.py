"""Check-ins and messages: the person who is cared for decides what is said about them.

Everything that leaves them passes through `telling`, and what anyone else can read about them
(status, summary, weekly email) is computed from that log alone.
"""

"""Who someone is: one-use links, signed-in devices, passkeys, assistant tokens and OAuth.

Credentials keep real time, whatever the household clock says, and are stored only as hashes.
"""

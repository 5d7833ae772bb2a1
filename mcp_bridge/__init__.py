"""Family Relay: ask by voice, approve on the page."""

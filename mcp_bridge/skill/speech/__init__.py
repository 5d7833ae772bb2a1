"""Wording that several dialogs share, as plain text. A dialog holds what it alone says."""

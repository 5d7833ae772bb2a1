"""Offering to take somebody's task, perhaps at another time or in exchange for one's own.

The author signs for what they take when they approve. The other side then has one press.
"""

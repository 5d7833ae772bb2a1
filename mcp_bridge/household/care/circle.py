"""Old names, until their users have moved."""

from mcp_bridge.household.care import address_book

chosen = address_book.find_reachable
family = address_book.everyone
find = address_book.find
from_member = address_book.reader
names = address_book.names
reachable = address_book.reachable
Person = address_book.Reader

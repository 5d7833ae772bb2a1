"""Replans a day after something changes. A plan takes effect whole, once everyone agrees."""

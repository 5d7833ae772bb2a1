"""Replanning: from what changed, to a plan that takes effect whole once everyone agrees."""

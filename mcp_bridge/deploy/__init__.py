"""Getting an installation ready for Amazon: the skill's package, and checks on all of it."""

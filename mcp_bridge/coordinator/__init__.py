"""Work that spans several stores. It asks and solves with no lock held, then calls a rule."""

"""What spans stores: asks and solves outside any transaction, then calls a household rule."""

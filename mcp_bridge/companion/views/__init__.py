"""The pages. Each module here that has a `blueprint` is served."""

"""One module a subject. Each dialog takes a meaning, calls tools and returns a reply."""

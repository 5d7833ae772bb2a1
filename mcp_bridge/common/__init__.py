"""Small parts that every other package may use."""

"""What a sentence means. Pure: no clock, no files, and nothing from the rest of the package.

The skill and `family-relay understand` both go through `interpret.interpret`.
"""

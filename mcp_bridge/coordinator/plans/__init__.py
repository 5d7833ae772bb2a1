"""Replanning that spans stores: it asks calendars and solves, holding no transaction."""

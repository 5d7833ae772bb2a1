"""Being away. One approval opens a separate request for each task, so one no sinks no other.

`tasks.absences` holds the days themselves, and keeps the member from being asked for them.
"""

"""One member's own tasks, as an iCalendar feed that a phone's calendar can subscribe to."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, vDuration

from mcp_bridge.contract.household import TaskView

REFRESH_EVERY = timedelta(hours=1)


def as_calendar(tasks: Iterable[TaskView], site_url: str, now: datetime) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Family Relay//Tasks//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Family Relay")
    calendar.add("refresh-interval", REFRESH_EVERY, parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH_EVERY))  # Outlook's name for the same.
    for task in tasks:
        if task.start and task.state != "cancelled":
            calendar.add_component(_event(task, task.start.astimezone(UTC), site_url, now))
    return bytes(calendar.to_ical())


def _event(task: TaskView, start: datetime, site_url: str, now: datetime) -> Event:
    """Return the event with no CLASS, since Google Calendar shows a private one as just "Busy"."""
    event = Event()
    event.add("uid", f"{task.id}@family-relay")
    event.add("sequence", task.version)
    event.add("dtstamp", now.astimezone(UTC))
    event.add("dtstart", start)
    event.add("summary", task.title)
    event.add("url", f"{site_url}/tasks/{task.id}")
    event.add("status", "CONFIRMED" if task.covered else "TENTATIVE")
    # Read back through the member's own calendar, a task must not make them busy for itself.
    event.add("transp", "TRANSPARENT")
    if task.minutes:
        event.add("dtend", start + timedelta(minutes=task.minutes))
    if task.place:
        event.add("location", task.place)
    lines = [task.status, *(f"Note from {note.author}: {note.text}" for note in task.notes)]
    if any(lines):
        event.add("description", "\n".join(filter(None, lines)))
    return event

"""One member's own tasks, as an iCalendar feed that a phone's calendar can subscribe to."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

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
        if task.day and task.state != "cancelled":
            calendar.add_component(_event(task, task.day, site_url, now))
    return bytes(calendar.to_ical())


def _event(task: TaskView, day: date, site_url: str, now: datetime) -> Event:
    """Return the event with no CLASS, since Google Calendar shows a private one as just "Busy"."""
    event = Event()
    event.add("uid", f"{task.id}@family-relay")
    event.add("sequence", task.version)
    event.add("dtstamp", now.astimezone(UTC))
    start = task.start.astimezone(UTC) if task.start else day
    event.add("dtstart", start)
    event.add("summary", task.title)
    event.add("url", f"{site_url}/tasks/{task.id}")
    event.add("status", "CONFIRMED" if task.expected else "TENTATIVE")
    # Read back through the member's own calendar, a task must not make them busy for itself.
    event.add("transp", "TRANSPARENT")
    if task.start is None:  # A date with no time is an all-day event, which ends on the next day.
        event.add("dtend", day + timedelta(days=1))
    elif task.minutes:
        event.add("dtend", start + timedelta(minutes=task.minutes))
    if task.place:
        event.add("location", task.place)
    lines = [task.status, *(f"Note from {note.author}: {note.text}" for note in task.notes)]
    if any(lines):
        event.add("description", "\n".join(filter(None, lines)))
    return event

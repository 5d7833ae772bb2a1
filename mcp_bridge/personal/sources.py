"""Uploaded calendars and subscribed feeds, kept as bare timings and indexed by day."""

import hashlib
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import chain, count
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.personal import ics
from mcp_bridge.personal.ics.model import DefinedZones
from mcp_bridge.personal.stores import PersonalStore
from mcp_bridge.personal.tables import Source, StoredEntry

MAX_SOURCES = 10
FEED_STALE_AFTER = timedelta(hours=6)
UPLOAD_STALE_AFTER = timedelta(days=30)
CHECKED_AHEAD = timedelta(days=60)
ON_HOLD = "It is on hold after a restore from a backup, in case you had removed it."
"""The `problem` of a calendar that is neither read nor used until its owner says so."""

_ENTRY = TypeAdapter(ics.Entry)
_ZONES: TypeAdapter[DefinedZones] = TypeAdapter(DefinedZones)


@dataclass(frozen=True)
class Contents:
    """A calendar made ready to store. That is slow, so it is done before taking any lock."""

    rows: list[dict[str, Any]]
    header: dict[str, Any]
    fingerprint: str
    doubt: str | None


def contents_of(data: bytes, zone: tzinfo, now: datetime, email: str | None = None) -> Contents:
    """Raise `ics.Unreadable` for what is no calendar. `zone` and `email` are the member's."""
    calendar = ics.read(data, [email] if email else [])
    rows: list[dict[str, Any]] = [
        {
            "position": position,
            "first_day": entry.span.start.date(),
            "last_day": entry.span.end.date(),
            "text": _ENTRY.dump_json(entry, exclude_defaults=True).decode(),
        }
        for position, entry in enumerate(calendar.entries)
    ]
    # Of the timings, not the file: many servers stamp each copy with the moment it was fetched.
    timings = _ZONES.dump_json(calendar.zones) + "".join(row["text"] for row in rows).encode()
    now = now.astimezone(UTC)
    trial = ics.between(calendar, zone, ics.Period(now, now + CHECKED_AHEAD))
    if trial.ran_out_of_time:  # Every question about it would cost as much again.
        raise ics.Unreadable("Its repeating events take too long to work out.")
    return Contents(
        rows,
        _ZONES.dump_python(calendar.zones, mode="json"),
        hashlib.sha256(timings).hexdigest(),
        trial.doubts[0][1] if trial.doubts else None,
    )


def list_all(own: PersonalStore) -> list[Source]:
    return list(own.session.scalars(own.select(Source).order_by(Source.name, Source.id)))


def uploads(own: PersonalStore) -> list[Source]:
    return [source for source in list_all(own) if not source.sealed_address]


def find(own: PersonalStore, source_id: str) -> Source | None:
    return own.session.get(Source, (own.member_id, source_id))


def add(
    own: PersonalStore, source_id: str, name: str, sealed_address: str | None, now: datetime
) -> Source:
    """Add a calendar that reads as unknown until `fill`. A name that is taken gets a number."""
    others = list_all(own)
    if len(others) >= MAX_SOURCES:
        raise Refusal("too_many", f"You have {MAX_SOURCES} calendars. Remove one first.")
    taken, numbered = {other.name for other in others}, (f"{name} ({n})" for n in count(2))
    source = Source(
        member_id=own.member_id,
        id=source_id,
        name=next(each for each in chain([name], numbered) if each not in taken),
        sealed_address=sealed_address,
        read_at=now,
        fingerprint="",
        header={},
        problem="It has not been read yet.",
    )
    own.session.add(source)
    return source


def find_older_copy(
    own: PersonalStore, name: str, contents: Contents, now: datetime
) -> Source | None:
    """Return an upload of this name that `contents` is evidently a newer copy of."""
    numbered = re.compile(rf"{re.escape(name)}( \(\d+\))?")
    namesakes = [source for source in uploads(own) if numbered.fullmatch(source.name)]
    fresh = {row["text"] for row in contents.rows}
    for source in namesakes:
        entries = select(StoredEntry.text).filter_by(member_id=own.member_id, source_id=source.id)
        still_to_come = entries.where(StoredEntry.last_day >= now.date())
        if fresh.issuperset(own.session.scalars(still_to_come)):
            return source
        # Its owner was asked for a fresh copy, and an event in common shows that this is one.
        if now >= stale_at(source) and not fresh.isdisjoint(own.session.scalars(entries)):
            return source
    return None


def fill(own: PersonalStore, source: Source, contents: Contents, now: datetime) -> None:
    if contents.fingerprint != source.fingerprint:
        key = {"member_id": own.member_id, "source_id": source.id}
        own.session.execute(delete(StoredEntry).filter_by(**key))
        if contents.rows:
            own.session.execute(insert(StoredEntry), [row | key for row in contents.rows])
    source.fingerprint, source.header = contents.fingerprint, contents.header
    source.read_at, source.problem, source.doubt = now, None, contents.doubt


def remove(own: PersonalStore, source_id: str) -> None:
    own.session.execute(delete(StoredEntry).filter_by(member_id=own.member_id, source_id=source_id))
    own.session.execute(delete(Source).filter_by(member_id=own.member_id, id=source_id))


def stale_at(source: Source) -> datetime:
    return source.read_at + (FEED_STALE_AFTER if source.sealed_address else UPLOAD_STALE_AFTER)


def why_unusable(source: Source, now: datetime) -> str | None:
    """Return the reason that none of this calendar can be relied on, or None."""
    if source.problem or now < stale_at(source):
        return source.problem
    if source.sealed_address:
        return f"It has not been refreshed for {FEED_STALE_AFTER.seconds // 3600} hours or more."
    return f"It was uploaded {UPLOAD_STALE_AFTER.days} or more days ago. Upload a fresh copy."


def times_in(
    own: PersonalStore, source: Source, zone: tzinfo, window: ics.Period, now: datetime
) -> ics.Reading:
    if why := why_unusable(source, now):
        return ics.Reading(doubts=[(window, why)])
    nearby = own.session.scalars(
        select(StoredEntry.text)
        .filter_by(member_id=own.member_id, source_id=source.id)
        .where(StoredEntry.last_day >= window.start.date())
        .where(StoredEntry.first_day <= window.end.date())
    )
    entries = [_ENTRY.validate_json(text) for text in nearby]
    return ics.between(ics.Calendar(entries, _ZONES.validate_python(source.header)), zone, window)

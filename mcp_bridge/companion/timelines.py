"""Lays out a plan's day, before and after, as two lanes of bars for each person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import groupby

from mcp_bridge.household.act import Act
from mcp_bridge.household.plans.outline import Absence, Entry, Placement

MARGIN = timedelta(minutes=15)
MOST_TICKS = 5
TICK_MINUTES = (15, 30, 60, 120, 180, 360, 720, 1440)


@dataclass(frozen=True)
class Bar:
    """`left` and `width` are percentages. A changed task has its `number` in the list of moves."""

    title: str
    start: datetime
    end: datetime
    left: float
    width: float
    number: int | None = None
    is_absence: bool = False


@dataclass(frozen=True)
class PersonLanes:
    name: str
    before: list[Bar]
    after: list[Bar]


@dataclass(frozen=True)
class Chart:
    day: datetime
    ticks: list[tuple[datetime, float]]
    people: list[PersonLanes]


def charts(act: Act, entries: Sequence[Entry], absences: Sequence[Absence]) -> list[Chart]:
    """Return a chart for each day on which something moves, showing only the hours that do."""
    moves = [entry for entry in entries if entry.changed]
    spans = sorted(s.span for e in moves for s in (e.before, e.after) if s and s.span)
    found = []
    for _, of_day in groupby(spans, key=lambda span: span[0].astimezone(act.me.zone).date()):
        starts, ends = zip(*of_day, strict=True)
        scale = _Scale(min(starts) - MARGIN, max(ends) + MARGIN)
        owners = set().union(*(entry.owner_ids for entry in moves))
        people = [
            PersonLanes(
                member.name,
                before=list(_task_bars(scale, member.id, moves, [(e, e.before) for e in entries])),
                after=[
                    *_absence_bars(scale, member.id, absences),
                    *_task_bars(scale, member.id, moves, [(e, e.after) for e in entries]),
                ],
            )
            for member in act.members.values()
            if member.id in owners
        ]
        drawn = [person for person in people if person.before or person.after]
        found.append(Chart(min(starts), scale.ticks(), drawn))
    return found


@dataclass(frozen=True)
class _Scale:
    first: datetime
    last: datetime

    def at(self, moment: datetime) -> float:
        share = (moment - self.first) / (self.last - self.first)
        return round(100 * min(1, max(0, share)), 2)

    def place(self, start: datetime, end: datetime) -> tuple[float, float]:
        return self.at(start), round(self.at(end) - self.at(start), 2)

    def ticks(self) -> list[tuple[datetime, float]]:
        """Return round times, few enough for a phone, and none so near an edge as to be cut."""
        minutes = (self.last - self.first).total_seconds() / 60
        step = 60 * next((m for m in TICK_MINUTES if minutes / m <= MOST_TICKS), TICK_MINUTES[-1])
        seconds = range(
            int(self.first.timestamp()) // step * step, int(self.last.timestamp()), step
        )
        moments = (datetime.fromtimestamp(second, UTC) for second in seconds)
        return [(moment, self.at(moment)) for moment in moments if 10 < self.at(moment) < 90]


def _task_bars(
    scale: _Scale, member_id: str, moves: list[Entry], tasks: list[tuple[Entry, Placement | None]]
) -> Iterator[Bar]:
    for entry, placement in tasks:
        if placement and placement.span and placement.owner_id == member_id:
            left, width = scale.place(*placement.span)
            if width:
                number = moves.index(entry) + 1 if entry.changed else None
                yield Bar(entry.title, *placement.span, left, width, number)


def _absence_bars(scale: _Scale, member_id: str, absences: Sequence[Absence]) -> Iterator[Bar]:
    for absence in absences:
        left, width = scale.place(absence.start, absence.end)
        if absence.member_id == member_id and width:
            title = "late" if absence.late_from else "out"
            yield Bar(title, absence.start, absence.end, left, width, is_absence=True)

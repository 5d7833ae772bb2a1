"""Turns a household's day, with some changes, into a problem for the planner.

It needs no database, so the solving that follows holds no transaction.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from mcp_bridge.contract.personal import FreeWindows, Window
from mcp_bridge.household.models import TaskState
from mcp_bridge.household.plans.errands import Errand, changed_by
from mcp_bridge.household.plans.outline import Absence, Fact, Placement, PlanRequest
from mcp_bridge.planner import Problem, Rules, parse_problem

MINUTE = timedelta(minutes=1)
STRAIGHT_ON = 15  # with no more than this to spare, someone sets out as their last thing ends
LINGERS = 60  # for this long after a task, someone is taken to be still at its place


@dataclass(frozen=True)
class Snapshot:
    """The part of a household that a plan needs, read in one transaction."""

    revision: int
    now: datetime
    zone: ZoneInfo  # the author's
    opens: datetime
    closes: datetime
    names: Mapping[str, str]  # of members and places, by ID
    start_places: Mapping[str, str]  # for each member who could be given something
    home_id: str
    travel: Mapping[str, Mapping[str, int]]
    errands: Mapping[str, Errand]
    added: Mapping[str, Errand]
    absences: Sequence[Absence]  # from plans that are already in effect


class Block(NamedTuple):
    """Minutes that a plan cannot use, and the place where they leave the person."""

    start: int
    end: int
    place: str
    must_get_there: bool = False
    is_lateness: bool = False


class _Departure(NamedTuple):
    origin: str
    last_moment: int  # the latest that the owner can leave
    due: int  # when they were expected to leave


@dataclass(frozen=True)
class Scenario:
    """A day with a request's changes made, and the planner's problem for it."""

    day: "Day"
    request: PlanRequest
    problem: Problem
    errands: Mapping[str, Errand]  # with the changes made
    absences: Sequence[Absence]  # the new ones
    left_alone: Sequence[str]  # the IDs of tasks that did not fit even before
    disturbs: bool  # whether the changes break a rule that the day kept before


class Day:
    """A snapshot and its calendars in the planner's minutes, on which changes can be tried."""

    def __init__(self, snapshot: Snapshot, calendars: Mapping[str, FreeWindows]) -> None:
        self.snapshot = snapshot
        # Someone who has no account has no calendar either.
        self.calendars = dict.fromkeys(snapshot.start_places, FreeWindows()) | dict(calendars)
        # In UTC, since arithmetic on local times skips or repeats the hour when clocks change.
        opens = snapshot.opens.astimezone(UTC).replace(second=0, microsecond=0)
        self._origin = opens - timedelta(days=3)
        self._now = self.minute(snapshot.now, up=True)
        self._busy = {member: list(self._busy_blocks(member)) for member in snapshot.start_places}
        self._under_way = {
            errand.id
            for errand in snapshot.errands.values()
            if errand.placement.span and self._departure(errand).last_moment < self._now
        }
        to_plan = self._to_plan(snapshot.errands, freed=set())
        self._old_faults = Rules(self._problem(snapshot.errands, to_plan, [])).faults()

    def minute(self, moment: datetime, *, up: bool = False) -> int:
        minutes = (moment - self._origin) / MINUTE
        return math.ceil(minutes) if up else math.floor(minutes)

    def moment(self, minute: int) -> datetime:
        return self._origin + minute * MINUTE

    def place_of(self, errand: Errand) -> str:
        return errand.place_id or self.snapshot.home_id

    def pose(self, request: PlanRequest) -> Scenario:
        """Return the day with the request's changes made, as a problem to solve.

        Raises `InvalidProblem` for a cycle of tasks, or a day past the planner's limits.
        """
        errands = {**self.snapshot.errands, **self.snapshot.added}
        for fact in request.facts:
            if fact.task_id in errands:
                errands[fact.task_id] = changed_by(fact, errands[fact.task_id])
        errands = {
            name: self._without_decliners(request, errand) for name, errand in errands.items()
        }
        absences = [absence for fact in request.facts if (absence := self._absence(fact))]
        to_plan = self._to_plan(errands, self._not_under_way(request))
        problem = self._problem(errands, to_plan, absences)

        # A clash that the family already lives with must not stand in the way of today's change.
        touched = {fact.task_id for fact in request.facts}
        touched.update(name for name in to_plan if _is_missed(errands[name], absences))
        new_faults = Rules(problem).faults() - self._old_faults
        touched.update(*new_faults)
        old = {name for fault in self._old_faults for name in fault}
        if left_alone := sorted((old & to_plan) - touched):
            problem = self._problem(errands, to_plan.difference(left_alone), absences)
        return Scenario(self, request, problem, errands, absences, left_alone, bool(new_faults))

    def _without_decliners(self, request: PlanRequest, errand: Errand) -> Errand:
        """Give nothing new to those who declined, nor ask again about a task of their own."""
        owner, original = errand.placement.owner_id, self.snapshot.errands.get(errand.id)
        left_out = {member for member, _ in request.declined if member != owner}
        if (owner, errand.id) in request.declined:
            if original and original.placement == errand.placement:
                errand = replace(errand, grace=0)
            else:
                left_out.add(owner)
        return replace(errand, eligible=tuple(m for m in errand.eligible if m not in left_out))

    def _not_under_way(self, request: PlanRequest) -> set[str | None]:
        """Return the tasks that the changes show have not begun, whatever the clock says."""
        freed = {f.task_id for f in request.facts if f.kind in ("late", "moves", "restored")}
        for fact in request.facts:
            for errand in self.snapshot.errands.values():
                start = errand.placement.start
                theirs = errand.placement.owner_id == fact.member_id
                if theirs and start and start >= self.snapshot.now:
                    freed.add(errand.id)
        return freed

    def _to_plan(self, errands: Mapping[str, Errand], freed: set[str | None]) -> set[str]:
        return {
            name
            for name, errand in errands.items()
            if errand.movable
            and errand.placement.span
            and (name in freed or name not in self._under_way)
        }

    def _absence(self, fact: Fact) -> Absence | None:
        if fact.kind == "out" and fact.member_id and fact.start and fact.end:
            return Absence(member_id=fact.member_id, start=fact.start, end=fact.end)
        errand = self.snapshot.errands.get(fact.task_id or "")
        if fact.kind != "late" or not (errand and fact.member_id and fact.minutes):
            return None
        origin, _, due = self._departure(errand)
        return Absence(
            member_id=fact.member_id,
            start=self.moment(min(due, self._now)),
            end=self.moment(due + fact.minutes),
            late_from=origin,
        )

    def _departure(self, errand: Errand) -> "_Departure":
        """Return where and when the owner was to leave for this task, before the changes."""
        owner = errand.placement.owner_id
        task = self._block(errand)
        others = [
            self._block(other)
            for other in self.snapshot.errands.values()
            if other.placement.owner_id == owner and other is not errand and _takes_time(other)
        ]
        earlier = [
            block
            for block in (*others, *self._busy[owner], *self._absence_blocks(owner, []))
            if self._now - LINGERS <= block.end <= task.start
        ]
        last = max(earlier, key=lambda block: block.end, default=None)
        origin = last.place if last else self.snapshot.start_places[owner]
        leave = task.start - self.snapshot.travel[origin][task.place]
        straight_on = last is not None and leave - last.end <= STRAIGHT_ON
        return _Departure(origin, leave, last.end if last and straight_on else leave)

    def _problem(
        self, errands: Mapping[str, Errand], to_plan: set[str], absences: Sequence[Absence]
    ) -> Problem:
        held = [e for e in errands.values() if e.id not in to_plan and _takes_time(e)]
        people = []
        for member, start_place in self.snapshot.start_places.items():
            blocks = [self._block(errand) for errand in held if errand.placement.owner_id == member]
            blocks += [*self._busy[member], *self._absence_blocks(member, absences)]
            windows = list(self._windows(start_place, blocks))
            people.append({"id": member, "start_place": start_place, "windows": windows})
        travel = self.snapshot.travel
        return parse_problem(
            {
                "places": list(travel),
                "travel": [list(row.values()) for row in travel.values()],
                "people": people,
                "tasks": [
                    self._task(e, to_plan, held) for e in errands.values() if e.id in to_plan
                ],
            }
        )

    def _task(self, errand: Errand, to_plan: set[str], held: Sequence[Errand]) -> dict[str, Any]:
        placement = errand.placement
        start = self._block(errand).start + errand.setup
        earliest = [self._now, self.minute(errand.opens, up=True) if errand.opens else start]
        usual_end = start + placement.length + errand.grace
        deadlines = [self.minute(errand.closes) if errand.closes else usual_end]
        for other in held:
            if other.id in errand.after:
                earliest.append(self._block(other).end)
            if errand.id in other.after and self._block(other).start > self._now:
                deadlines.append(self._block(other).start + other.setup)
        last = self.minute(self.snapshot.closes)
        return {
            "id": errand.id,
            "place": self.place_of(errand),
            "duration": placement.length,
            "setup": errand.setup,
            "earliest": max(earliest),
            "deadline": max(0, min(last, *deadlines)),
            "eligible": list(errand.eligible),
            "after": [name for name in errand.after if name in to_plan],
            "optional": errand.optional,
            "state": "fixed" if errand.fixed else "open",
            "current": {"person": placement.owner_id, "start": start},
        }

    def _windows(self, start_place: str, blocks: list[Block]) -> Iterator[dict[str, Any]]:
        """Yield the gaps between blocks, from now on, as the planner's windows."""
        opens, closes = self.minute(self.snapshot.opens), self.minute(self.snapshot.closes)
        last = Block(0, 0, start_place)
        for block in (*sorted(blocks), Block(closes, closes, start_place)):
            # A latecomer may already be on the way; everyone else is wherever they were left.
            start = last.end if last.is_lateness else max(last.end, self._now, opens)
            place = last.place if last.end >= self._now - LINGERS else start_place
            end = min(block.start, closes)
            if start < end:
                end_place = block.place if block.must_get_there else None
                yield {"start": start, "end": end, "place": place, "end_place": end_place}
            if block.end > last.end and block.end > block.start:
                last = block

    def _block(self, errand: Errand) -> Block:
        start = self.minute(errand.placement.start or self.snapshot.now)
        end = start + errand.placement.length
        if errand.placement.state != TaskState.OPEN:  # finished, perhaps early
            end = min(end, self._now)
            start = min(start, end)
        return Block(start - errand.setup, end, self.place_of(errand), must_get_there=True)

    def _busy_blocks(self, member: str) -> Iterator[Block]:
        own = [
            e.placement for e in self.snapshot.errands.values() if e.placement.owner_id == member
        ]
        for busy in self.calendars[member].busy:
            if not is_entry_for(busy, own):
                start, end = self.minute(busy.start), self.minute(busy.end, up=True)
                yield Block(start, end, self.snapshot.start_places[member])

    def _absence_blocks(self, member: str, new: Sequence[Absence]) -> Iterator[Block]:
        for absence in (*self.snapshot.absences, *new):
            if absence.member_id == member:
                late = absence in new and absence.late_from is not None
                known = absence.late_from in self.snapshot.travel
                place = (known and absence.late_from) or self.snapshot.start_places[member]
                start, end = self.minute(absence.start), self.minute(absence.end, up=True)
                yield Block(start, end, place, is_lateness=late)


def is_entry_for(busy: Window, tasks: Iterable[Placement]) -> bool:
    """Return True if a busy time is one of these tasks, to the minute at both ends.

    A calendar gives no titles, and joins entries that touch. So a busy time that only begins
    with a task may hold something else as well.
    """
    return any(task.span == (busy.start, busy.end) for task in tasks)


def _is_missed(errand: Errand, absences: Sequence[Absence]) -> bool:
    """Return True if the task's owner is now late or out while it is to be done."""
    span, owner = errand.placement.span, errand.placement.owner_id
    return span is not None and any(
        away.member_id == owner and away.start < span[1] and span[0] < away.end for away in absences
    )


def _takes_time(errand: Errand) -> bool:
    return errand.placement.start is not None and errand.placement.state != TaskState.CANCELLED

"""Home's Monday afternoon: eight tasks in five places, with just enough slack for one delay."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from mcp_bridge.common.actor import Actor
from mcp_bridge.coordinator.services import Services
from mcp_bridge.demo.clock import ZONE
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Place, TaskState, Travel
from mcp_bridge.household.tasks import records
from mcp_bridge.personal import timetable
from mcp_bridge.storage import new_id

PLACES = ("home", "office", "school", "library", "shop")
TRAVEL = (
    (0, 15, 10, 8, 6),
    (15, 0, 15, 14, 12),
    (10, 15, 0, 10, 9),
    (8, 14, 10, 0, 7),
    (6, 12, 9, 7, 0),
)
BUSY = {
    "Nora": ("9:00", "15:20", "Work"),
    "Eli": ("15:00", "15:30", "Guitar lesson"),
    "Sam": ("9:00", "16:30", "Work"),
}
# Title, place, who may do it (its owner first), start, minutes, setup, earliest, deadline.
TASKS = (
    ("laundry", "home", "Eli", "14:45", 15, 0, "14:00", "16:00"),
    ("school pickup", "school", "Nora Eli", "15:40", 10, 2, "15:40", "16:00"),
    ("library visit", "library", "Eli", "15:45", 10, 2, "15:30", "16:30"),
    ("groceries", "shop", "Nora Eli", "16:15", 20, 0, "15:30", "17:15"),
    ("fold the clothes", "home", "Sam Eli", "16:35", 15, 0, "15:00", "18:00"),
    ("parcel drop-off", "shop", "Nora Eli", "16:40", 5, 0, "15:30", "17:00"),
    ("video call", "home", "Eli", "17:00", 20, 0, "17:00", "17:20"),
    ("cook dinner", "home", "Sam Nora", "17:10", 40, 5, "16:45", "18:00"),
)
AFTER = {"fold the clothes": "laundry", "cook dinner": "groceries"}
OPTIONAL = ("fold the clothes", "parcel drop-off")
FIXED = ("video call",)


def seed(services: Services, people: Mapping[str, Actor]) -> None:
    services.store.change(people["Priya"], "add_task", lambda act: _add_tasks(act, people))
    for name, (start, end, what) in BUSY.items():
        with services.personal.write(people[name].member_id) as calendar:
            timetable.set_usual_hours(calendar, timetable.ANY_TIME)
            timetable.add_busy_time(calendar, _at(start), _at(end), what, now=services.clock.now())


def _add_tasks(act: Act, people: Mapping[str, Actor]) -> None:
    place_ids = _add_places(act)
    act.members[people["Nora"].member_id].start_place_id = place_ids["office"]
    task_ids: dict[str, str] = {}
    for title, place, names, start, minutes, setup, earliest, deadline in TASKS:
        eligible = [people[name].member_id for name in names.split()]
        end = _at(start) + timedelta(minutes=minutes)
        over: dict[str, Any] = {"state": TaskState.REPORTED, "reported_at": end}
        task_ids[title] = records.create(
            act,
            eligible[0],
            title=title,
            place_id=place_ids[place],
            eligible=eligible,
            start=_at(start),
            minutes=minutes,
            setup_minutes=setup,
            earliest=_at(earliest),
            deadline=_at(deadline),
            after=[task_ids[AFTER[title]]] if title in AFTER else [],
            optional=title in OPTIONAL,
            fixed=title in FIXED,
            **(over if end <= act.now else {}),
        ).id


def _add_places(act: Act) -> dict[str, str]:
    ours = {"household_id": act.household.id}
    ids = {name: new_id("place") for name in PLACES}
    act.session.add_all(Place(id=ids[n], name=n, is_home=n == "home", **ours) for n in PLACES)
    act.session.flush()
    for origin, row in zip(PLACES, TRAVEL, strict=True):
        for target, minutes in zip(PLACES, row, strict=True):
            if origin < target:  # The way back takes as long.
                journey = Travel(from_id=ids[origin], to_id=ids[target], minutes=minutes, **ours)
                act.session.add(journey)
    return ids


def _at(clock: str) -> datetime:
    hour, minute = map(int, clock.split(":"))
    return datetime(2027, 3, 8, hour, minute, tzinfo=ZONE)

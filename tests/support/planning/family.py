"""Short ways to replan the demo's afternoon, and to look at how it stands."""

from datetime import datetime
from uuid import uuid4

from mcp_bridge.demo.clock import ZONE
from mcp_bridge.household.models import Task

AS_PLANNED = {"school pickup": "Nora 15:40", "library visit": "Eli 15:45"}
NORA_LATE = {"school pickup": "Eli 15:42", "library visit": "Eli 16:04"}


def at(clock, day=8):
    return datetime(2027, 3, day, *map(int, clock.split(":")), tzinfo=ZONE)


def board(relay, name="Priya"):
    """Such as {"school pickup": "Nora 15:40"}."""
    tasks = relay.call(name, "get_household")["tasks"]
    return {
        task["title"]: f"{task['owner']} {(task['start'] or '')[11:16]}".strip() for task in tasks
    }


def shows(relay, expected, name="Priya"):
    return expected.items() <= board(relay, name).items()


def moves(plan):
    return {
        move["title"]: move["after"] and f"{move['after']['owner']} {move['after']['start'][11:16]}"
        for move in plan["moves"]
    }


def propose(relay, name, kind, **change):
    arguments = {k: v.isoformat() if isinstance(v, datetime) else v for k, v in change.items()}
    return relay.call(name, "propose_change", kind=kind, **arguments)


def committing(plan, key=None):
    return {
        "plan_id": plan["id"],
        "revision": plan["revision"],
        "idempotency_key": key or uuid4().hex,
    }


def submit(relay, name, plan):
    assert relay.refused(name, "commit_plan", **committing(plan))["code"] == "approval_required"
    return plan


def approve(relay, name, plan):
    submit(relay, name, plan)
    relay.page(name).press("Approve")
    return plan


def nora_late(relay, minutes=25):
    return propose(relay, "Nora", "late", minutes=minutes)


def add_task(relay, name, title, start, minutes=None, **columns):
    arguments = {"minutes": minutes} if minutes else {}
    task = relay.call(name, "add_task", title=title, start=start.isoformat(), **arguments)
    set_columns(relay, task["id"], **columns)
    return task["id"]


def edit_task(relay, title, **columns):
    tasks = relay.call("Priya", "get_household")["tasks"]
    set_columns(relay, next(task["id"] for task in tasks if task["title"] == title), **columns)


def set_columns(relay, task_id, **columns):
    with relay.services.db.write() as session:
        task = session.get_one(Task, task_id)
        for column, value in columns.items():
            setattr(task, column, value)

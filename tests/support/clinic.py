"""Steps of the demo's story in which Maya cannot take Mum to the clinic on Thursday."""

from datetime import datetime

from mcp_bridge.demo.clock import ZONE

START, END = datetime(2027, 3, 11, 10, tzinfo=ZONE), datetime(2027, 3, 11, 11, 30, tzinfo=ZONE)


def status(relay, name: str) -> str:
    """What the coordinator hears if it asks about the visit."""
    return relay.services.availability.check(relay.member(name).id, None, START, END).status


def draft(relay) -> str:
    """Maya asks for cover, and the card waits on her page. Returns the handoff's ID."""
    (task,) = relay.call("Maya", "list_tasks", search="clinic")["tasks"]
    handoff_id = relay.call("Maya", "propose_transfer", task_id=task["id"])["id"]
    relay.refused("Maya", "send_invitation", handoff_id=handoff_id)
    return handoff_id


def ask(relay) -> str:
    handoff_id = draft(relay)
    relay.page("Maya").press("Approve")
    return handoff_id


def upload(relay, name: str, data: bytes, filename: str = "mine.ics", **fields):
    page = relay.page(name)
    token = page.get("/calendar/upload").csrf_token
    values = {"csrf_token": token, **fields}
    return page.post("/calendar/upload", values, files={"file": (filename, data)})


def subscribe(relay, name: str, address: str, /, **fields):
    return relay.page(name).get("/calendar/feed").press("Subscribe", address=address, **fields)

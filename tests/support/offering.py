"""Steps for tests of offers, swaps, days away and rotas."""

from mcp_bridge.coordinator import membership

FRIDAY = "2027-03-12"


def add(relay, name, title, start=f"{FRIDAY}T14:00", **details):
    return relay.call(name, "add_task", title=title, start=start, **details)["id"]


def put_up(relay, name, tool, **arguments):
    draft = relay.call(name, tool, **arguments)
    relay.call(name, "request_approval", proposal_ids=[draft["proposal_id"]])
    return draft


def approved(relay, name, tool, **arguments):
    draft = put_up(relay, name, tool, **arguments)
    assert "Approved" in relay.page(name).press("Approve").text
    return draft


def listed(relay, title, reader="Priya"):
    found = relay.call(reader, "list_tasks", first_day="2027-03-08", last_day="2027-04-11")["tasks"]
    return [each for each in found if each["title"] == title]


def owners(relay, *titles, reader="Priya"):
    return [each["owner"] for title in titles for each in listed(relay, title, reader)]


def remove(relay, name, by="Priya"):
    membership.remove(relay.services, relay.actor(by), relay.member(name).id)
    relay.settle()


def make_helper(relay, name, by="Priya"):
    relay.page(by).get(f"/people/{relay.member(name).id}").press("Save", role="helper")


def mailed(relay, name):
    return " ".join(" ".join(f"{each.subject} {each.text}".split()) for each in relay.mail(name))

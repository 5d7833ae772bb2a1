"""Filling and reading the days of the demo's second household, where Arun's are empty."""

from mcp_bridge.household import members


def add(relay, title, owner="Arun", **details):
    return relay.call(owner, "add_task", title=title, **details)


def listed(relay, reader="Arun", **query):
    return relay.call(reader, "list_tasks", **query)["tasks"]


def enrol(relay, *names, **columns):
    def add_all(act):
        for name in names:
            members.add(act, name, **columns)

    relay.services.store.change(relay.actor("Maya"), "add_member", add_all)

"""A family across two time zones, with a carer and two children."""

from datetime import UTC, datetime

from mcp_bridge.household import members
from tests.support import stories
from tests.support.voice import Echo

# Toronto's clocks have changed by this Monday morning, and London's have not.
MONDAY_MORNING = datetime(2027, 3, 15, 7, tzinfo=UTC)


class Family:
    def __init__(self, relay):
        self.relay = relay
        self._echoes = {}

    def echo(self, name):
        if name not in self._echoes:
            self._echoes[name] = Echo(self.relay, name, locale="en-GB")
        return self._echoes[name]

    def hears(self, name, transcript):
        return self.echo(name).converse(transcript)

    def presses(self, name, button):
        self.relay.page(name).press(button)

    def hands_over(self, sentence, to):
        """Dana asks by voice and approves, and `to` accepts."""
        self.echo("Dana").say(sentence, "yes")
        self.presses("Dana", "Approve")
        self.presses(to, "Accept")

    def tasks(self, title):
        return stories.tasks(self.relay, title, "Dana")


def found_family(relay):
    relay.skip_to(MONDAY_MORNING)
    with relay.services.db.write() as session:
        household = members.found_household(session, "Dana's family", "Europe/London")

        def enrol(name, **details):
            email = None if details.get("role") == "child" else f"{name.lower()}@example.test"
            return members.enrol(session, household, name, email=email, **details)

        dana = enrol("Dana", role="organiser")
        tom = enrol("Tom")
        grace = enrol("Grace", role="helper")
        enrol("Ben", time_zone="America/Toronto", nearby=False)
        enrol("Rose", nicknames=["Mum"], takes_tasks=False)
        for child in ("Mia", "Leo"):
            enrol(child, role="child", collectors=[dana.id, tom.id, grace.id])
    return Family(relay)

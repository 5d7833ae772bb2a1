"""Steps that many tests begin with, taken over MCP and on the page as people would take them."""

import re
from datetime import timedelta

from mcp_bridge.personal import timetable

PACKAGE = "bring the package in"
CLINIC = "take Mum to the clinic"

_DIGEST = re.compile(r"Your \w+day \d+ \w+: [\w ,]+")


def draft(relay, title=PACKAGE, recipients=("Sam",), asker="Priya", **details):
    made = relay.call(asker, "create_handoff", title=title, recipients=list(recipients), **details)
    return made["id"]


def submit(relay, handoff_id, asker="Priya"):
    refusal = relay.refused(asker, "send_invitation", handoff_id=handoff_id)
    assert refusal["code"] == "approval_required"
    return handoff_id


def invite(relay, title=PACKAGE, recipients=("Sam",), asker="Priya", **details):
    handoff_id = submit(relay, draft(relay, title, recipients, asker, **details), asker)
    relay.page(asker).press("Approve", title)
    return handoff_id


def hand_over(relay, title=PACKAGE, recipient="Sam", asker="Priya", **details):
    handoff_id = invite(relay, title, [recipient], asker, **details)
    relay.page(recipient).press("Accept", title)
    return handoff_id


def ask_to_cover(relay, asker, task_id, **whom):
    made = relay.call(asker, "propose_transfer", task_id=task_id, **whom)
    submit(relay, made["id"], asker)
    relay.page(asker).press("Approve", made["title"])
    return made["id"]


def seek_cover(relay, title=CLINIC, asker="Maya", **whom):
    return ask_to_cover(relay, asker, task(relay, title, asker)["id"], **whom)


def pass_on(relay, asker, task_id, to, **whom):
    handoff_id = ask_to_cover(relay, asker, task_id, recipients=[to], **whom)
    relay.page(to).press("Accept")
    return handoff_id


def tasks(relay, title, reader="Priya"):
    return [each for each in relay.call(reader, "get_household")["tasks"] if each["title"] == title]


def task(relay, title, reader="Priya"):
    return tasks(relay, title, reader)[0]


def handoff(relay, handoff_id, reader="Priya"):
    return relay.call(reader, "get_handoff", handoff_id=handoff_id)


def stage(relay, reader):
    """Of the one handoff that the reader can see."""
    [only] = relay.call(reader, "list_handoffs")["handoffs"]
    return only["stage"]


def cards(relay, name):
    return relay.page(name).get("/approvals").cards


def digests(relay, name):
    return [mail for mail in relay.mail(name) if _DIGEST.fullmatch(mail.subject)]


def news(relay, name):
    """The member's mail, without the morning digests that repeat it."""
    return [mail for mail in relay.mail(name) if not _DIGEST.fullmatch(mail.subject)]


def subjects(relay, name, containing=""):
    return [mail.subject for mail in news(relay, name) if containing in mail.subject + mail.text]


def make_busy(relay, name, start, end=None, what="Dentist"):
    """For an hour, unless `end` is given."""
    with relay.services.personal.write(relay.member(name).id) as own:
        end = end or start + timedelta(hours=1)
        timetable.add_busy_time(own, start, end, what, now=relay.services.clock.now())

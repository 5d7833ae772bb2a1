"""What people do on their pages, for the tests of check-ins."""

from sqlalchemy import update

from mcp_bridge.accounts import claims, tokens
from mcp_bridge.alexa.simulator.reminders import Reminders
from mcp_bridge.household.care import address_book
from mcp_bridge.household.models import Member
from tests.support.family import address
from tests.support.voice import Echo


def ids(relay, author, names):
    with relay.services.store.reading(relay.actor(author)) as act:
        return [address_book.find(act, name).id for name in names]


def give(relay, author, saying, *names, **fields):
    """Gives a standing approval on the page, naming every assistant that the author has now."""
    relay.token(author)
    with relay.services.db.read() as session:
        assistants = [each.id for each in tokens.assistants(session, relay.member(author).id)]
    chosen = {"recipients": ids(relay, author, names), "assistants": assistants} | fields
    review = relay.page(author).get(f"/sharing/{saying}").press("Read it over", **chosen)
    assert "is in place" in review.press("Approve").text
    return review


def expect_check_ins(relay, author, by, *names):
    """A daily deadline with an hour's grace, after which `names` are alerted."""
    assert "is saved" in relay.page(author).get("/sharing/time").press("Save", deadline=by).text
    if names:
        give(relay, author, "missed", *names)


def invite(relay, author, name, **fields):
    """Returns the link in the invitation that a new contact gets."""
    email = address(name)
    relay.page(author).get("/contacts").press(
        "Send the invitation", name=name, email=email, **fields
    )
    return relay.mailbox.wait_for(email, "would like to send you updates", 30).links[-1]


def hold_alerts(page, start, end):
    """`page` is a member's notifications page, or a contact's own."""
    page.press("Save", quiet_from=start, quiet_until=end, holds_alerts="y")


def ask_to_send(relay, author, *names, **arguments):
    draft = relay.call(author, "propose_notify", recipients=list(names), **arguments)
    return draft, relay.attempt(author, "send_notification", notification_id=draft["id"]).data


def send(relay, author, text, *names):
    ask_to_send(relay, author, *names, text=text)
    relay.page(author).press("Approve", text)


def subjects(relay, name):
    relay.settle()
    return [mail.subject for mail in relay.mailbox.to(address(name))]


def with_only_an_echo(relay, name):
    """Takes a member's email away, as if they had been set up with help, and returns their Echo."""
    echo = Echo(relay, name, recognised=False, reminders=Reminders(relay.services.clock.now))
    member_id = relay.member(name).id
    with relay.services.db.write() as session:
        session.execute(update(Member).filter_by(id=member_id).values(email=None))
        claims.claim(session, member_id).helped_by = "Maya"
    return echo

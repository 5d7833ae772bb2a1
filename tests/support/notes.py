"""What people do with notes on their pages."""

from sqlalchemy import update

from mcp_bridge.household.models import Member, Role

LADDER = "the ladder is behind the shed"
TABLET = "they've doubled Mum's water tablet"


def keep(relay, author, text, **arguments):
    """Drafts and approves a note, and returns its ID."""
    draft = relay.call(author, "propose_note", text=text, **arguments)
    relay.call(author, "request_approval", proposal_ids=[draft["proposal_id"]])
    assert "can read the note" in relay.page(author).press("Approve", text).text
    return relay.call(author, "list_notes")["notes"][0]["id"]


def texts(relay, reader, **filters):
    return [note["text"] for note in relay.call(reader, "list_notes", **filters)["notes"]]


def agree(relay, subject, *readers):
    ids = [relay.member(name).id for name in readers]
    review = relay.page(subject).get("/notes/about-me").press("Read it over", readers=ids)
    assert "is in place" in review.press("Approve").text


def make_helper(relay, name):
    with relay.services.db.write() as session:
        session.execute(update(Member).filter_by(name=name).values(role=Role.HELPER))

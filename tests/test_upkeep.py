from datetime import timedelta

from sqlalchemy import select

from mcp_bridge.common.clock import real_now
from mcp_bridge.household.models import Handoff, Proposal
from mcp_bridge.server import upkeep
from mcp_bridge.storage import jobs
from tests.support.stories import draft, invite


def test_upkeep_forgets_an_old_draft_keeps_what_was_sent_and_books_itself(relay):
    sent = invite(relay, "get milk")
    draft(relay, "a second thought")

    def kept_after(days):
        relay.skip(days * 24 * 60)
        with relay.services.db.write() as session:
            upkeep.schedule(session, after=timedelta(0))
        relay.settle()
        with relay.services.db.read() as session:
            booked = session.scalars(select(jobs.Job).filter_by(kind=upkeep.JOB)).one()
            assert booked.due_at > real_now() + timedelta(minutes=50)
            titles = " ".join(session.scalars(select(Proposal.title)))
            return session.scalars(select(Handoff.id)).all(), "second thought" in titles

    handoffs, has_draft = kept_after(days=29)
    assert (len(handoffs), has_draft) == (2, True)
    assert kept_after(days=3) == ([sent], False)

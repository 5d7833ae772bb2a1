"""Tells somebody who can act when mail to a person bounces, since that person cannot be told.

For a member that is the organisers, and whoever counts on them for alerts. A contact is known only
to the member who added them.
"""

from datetime import timedelta

from mcp_bridge.household import members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import sharing_warnings
from mcp_bridge.household.care.models import Consent, Contact
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.store import Store
from mcp_bridge.storage import jobs, limits

TOLD_ONCE_IN = timedelta(days=7)


def report(store: Store, job: jobs.Job) -> None:
    """Run the job that a bounce leaves. Each address is reported at most once a week."""
    recipient_id = job.payload["recipient_id"]

    def tell(act: Act) -> None:
        if not jobs.finish(act.session, job):
            return
        if not limits.spend(act.session, f"bounces:{recipient_id}", 1, TOLD_ONCE_IN):
            return
        if member := act.members.get(recipient_id):
            _tell_household(act, member)
        elif contact := act.session.get(Contact, recipient_id):
            _tell_author(act, contact)

    store.change_by_clock(job.payload["household_id"], tell)


def _tell_household(act: Act, member: Member) -> None:
    """Tell the other organisers or, if this is the only one, the rest of the family."""
    if not member.has_account:
        return
    about, relying = f"bounce:{member.id}", sharing_warnings.counting_on(act, member.id)
    for author in relying:
        sharing_warnings.warn(act, author, "care_bounced", topic=about, name=member.name)
    others = [each for each in members.present(act) if each is not member]
    organisers = [each for each in members.organisers(act) if each is not member]
    for reader in organisers or [each for each in others if each.role == Role.MEMBER]:
        if reader not in relying:
            notices.tell(
                act, reader, "member_bounced", path="/people", about=about, name=member.name
            )


def _tell_author(act: Act, contact: Contact) -> None:
    if not contact.removed and contact.consent != Consent.UNSUBSCRIBED:
        author = act.members[contact.author_id]
        sharing_warnings.warn(act, author, "contact_bounced", topic=contact.id, name=contact.name)

"""Founding a household, following an invitation or a helped set-up link, and proving an address."""

from sqlalchemy import delete, select

from mcp_bridge.accounts import claims, devices, links
from mcp_bridge.accounts.models import Account, Link, Method, Purpose
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import invitations, morning_digests, signing_in
from mcp_bridge.coordinator.services import Services
from mcp_bridge.coordinator.signing_in import (
    Caller,
    as_member,
    follow_link,
    mail_topic,
    start_device,
)
from mcp_bridge.delivery import outbox
from mcp_bridge.household import addresses, history, members, notices, people
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Household, Role


def first_run_link(services: Services) -> str | None:
    """Return a set-up link if the server has no household yet."""
    with services.db.read() as session:
        is_empty = session.scalar(select(Household.id).limit(1)) is None
    return set_up_link(services) if is_empty else None


def set_up_link(services: Services) -> str:
    with services.db.write() as session:
        return services.settings.url + links.issue(session, Purpose.SET_UP)


def found_household(
    services: Services,
    secret: str,
    caller: Caller,
    *,
    household: str,
    name: str,
    time_zone: str,
    emergency_number: str,
) -> str:
    """Create a household and its first organiser. Return the secret for their device's cookie."""
    with services.db.write() as session:
        links.use(session, links.look_up(session, secret, Purpose.SET_UP))
        if session.scalar(select(Household.id).limit(1)) is None:
            links.cancel(session, None, Purpose.SET_UP)  # An empty server prints one at each start.
        home = members.found_household(session, household, time_zone)
        home.emergency_number = people.checked_emergency_number(emergency_number)
        founder = members.enrol(session, home, name, role=Role.ORGANISER)
        morning_digests.start(session, home.id)
        act = Act(session, home, as_member(founder), services.clock.now(), services.settings.url)
        history.record(act, "founded", f"{founder.name} set up {home.name}.", shared=True)
        if caller.address.strip() or signing_in.can_mail(services):
            ask_to_confirm_address(act, caller)
        return start_device(act, Method.SET_UP, caller, "by the set-up link")


def needs_proof(services: Services, link: Link) -> bool:
    """Return True if the invitee must give an address, because the invitation was not mailed."""
    return link.email is None and signing_in.can_mail(services)


def ask_to_prove(services: Services, link: Link, caller: Caller) -> None:
    """Mail a new invitation to the address that the holder of a link or QR code gave."""
    address = addresses.checked(caller.address)

    def mail(act: Act) -> None:
        invitations.require_unclaimed(act, act.me)
        # The newest wins, so that a mistyped address cannot join in their place.
        mailed = delete(Link).filter_by(member_id=act.me.id, purpose=Purpose.INVITATION)
        act.session.execute(mailed.where(Link.email.is_not(None)))
        path = links.issue(
            act.session,
            Purpose.INVITATION,
            act.me.id,
            email=address,
            browser_hash=caller.browser_hash,
            issued_by=link.issued_by,
        )
        invitations.mail(act, act.me, address, path, inviter_name(act, link))

    services.store.change(as_member(link.member), "join", mail)


def join(services: Services, link: Link, caller: Caller) -> str:
    """Follow an invitation. Return the secret for the new member's device."""

    def enter(act: Act) -> str:
        invitations.require_unclaimed(act, act.me)
        if link.email:
            addresses.assign(act.session, act.me, link.email)
        _record_arrival(act, "joined", f"joined, on {inviter_name(act, link)}'s invitation")
        return start_device(act, Method.INVITATION, caller, "by an invitation")

    def give_up(act: Act) -> None:
        invitations.withdraw(act, link.member)
        why = "the address that it went to already has an account"
        invitations.report_ended(act, link.member, link.issued_by, why)

    try:
        return follow_link(services, link, caller, "join", enter)
    except Refusal as refusal:
        # Someone who chose the address themselves can choose another. Anyone else is stuck.
        if refusal.code == "address_taken" and link.browser_hash is None:
            services.store.change_by_clock(link.member.household_id, give_up)
        raise


def start_help(services: Services, link: Link, caller: Caller) -> str:
    """Begin a member's first helped set-up. Return the secret for a device with limited access."""

    def begin(act: Act) -> str:
        invitations.require_unclaimed(act, act.me)
        helper = inviter_name(act, link)
        account = claims.claim(act.session, act.me.id)
        account.helped_by, account.helper_id = helper, link.issued_by
        _record_arrival(act, "helped_set_up", f"was set up with {helper}'s help")
        return start_device(act, Method.HELP, caller, f"for one hour, with {helper}'s help")

    return follow_link(services, link, caller, "join", begin)


def tablet_link(act: Act) -> str:
    """Return a link that signs in the device of a member who is being set up for the first time."""
    account = act.session.get_one(Account, act.me.id)
    if not act.actor.helped_by or account.reopening_id:
        raise Refusal("not_allowed", "Only the first set-up can sign a device in.")
    links.cancel(act.session, act.me.id, Purpose.TABLET)
    path = links.issue(act.session, Purpose.TABLET, act.me.id, issued_by=account.helper_id)
    return act.link(path)


def sign_in_tablet(services: Services, link: Link, caller: Caller) -> str:
    """Follow a `tablet_link`, and return the secret for the device's cookie."""

    def sign_in(act: Act) -> str:
        helper, device = inviter_name(act, link), devices.describe(caller.user_agent)
        line = f"{helper} left a device signed in as {act.me.name} ({device})."
        history.record(act, "tablet_signed_in", line, about=act.me.id, shared=True)
        return devices.start(act.session, act.me.id, Method.TABLET, caller.user_agent)

    return follow_link(services, link, caller, "sign_in", sign_in)


def inviter_name(act: Act, link: Link) -> str:
    return act.members[link.issued_by or ""].name


def ask_to_confirm_address(act: Act, caller: Caller) -> None:
    """Mail a link to the actor's new address. The change takes effect when they follow it."""
    session, me, address = act.session, act.me, addresses.checked(caller.address)
    signing_in.count_mail_to(session, address)
    links.cancel(session, me.id, Purpose.ADDRESS)
    if not me.email:  # Any sign-in link went to the address that this one corrects.
        links.cancel(session, me.id, Purpose.SIGN_IN)
    outbox.cancel(session, mail_topic(Purpose.ADDRESS, me.id))
    path = links.issue(
        session, Purpose.ADDRESS, me.id, email=address, browser_hash=caller.browser_hash
    )
    signing_in.mail_link(session, act.now, me, address, Purpose.ADDRESS, path, "link_address")
    history.record(act, "address_asked", f"{me.name} asked to use the address {address}.")


def confirm_address(services: Services, link: Link, caller: Caller) -> None:
    def confirm(act: Act) -> None:
        if act.me.email and act.me.email != link.email:
            outbox.readdress(act.session, act.me.id, link.email or act.me.email)
            notices.tell(act, act.me, "address_changed", path="/account", about=act.me.id)
        addresses.assign(act.session, act.me, link.email or "")
        links.cancel(act.session, act.me.id, Purpose.SIGN_IN)  # They went to the old address.
        history.record(act, "address_confirmed", f"{act.me.name} confirmed {link.email}.")

    follow_link(services, link, caller, "confirm_address", confirm)


def send_test(act: Act) -> None:
    about = test_topic(act.me.id)
    outbox.cancel(act.session, about)
    notices.tell(act, act.me, "set_up_test", path="/", about=about, quiet_hours=False)


def test_topic(member_id: str) -> str:
    return f"set-up-test:{member_id}"


def _record_arrival(act: Act, kind: str, how: str) -> None:
    name = act.me.name
    line = f"{name} {how}."
    # Removing someone and joining in their name must not pass for their return.
    removed = (each.name.casefold() for each in act.members.values() if each.removed_at)
    if name.casefold() in removed:
        line += f" This is a new account, with nothing of the {name} who was removed."
    history.record(act, kind, line, about=act.me.id, shared=True)

"""How people come in: founding a household, invitations, proving an address, and helped set-up.

An organiser can open the door only to a place that nobody has claimed. Once a member has any
credential, nothing here gives anyone else a way to become them.
"""

from sqlalchemy import delete, select

from mcp_bridge.accounts import addresses, claims, links
from mcp_bridge.accounts.models import Link, Method, Purpose
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import invitations, signing_in
from mcp_bridge.coordinator.services import Services
from mcp_bridge.coordinator.signing_in import Caller, as_member, mail_topic, start_device
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, members, notices, people
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Household, Member, Role


def first_run_link(services: Services) -> str | None:
    """A set-up link, if the server has no household yet."""
    with services.db.read() as session:
        is_empty = session.scalar(select(Household.id).limit(1)) is None
    return set_up_link(services) if is_empty else None


def set_up_link(services: Services) -> str:
    with services.db.write() as session:
        return services.settings.url + links.issue(session, Purpose.SET_UP)


def found(
    services: Services,
    secret: str,
    caller: Caller,
    *,
    household: str,
    name: str,
    time_zone: str,
    emergency_number: str,
) -> str:
    """Makes a household and its first organiser. Returns the secret for their device's cookie."""
    with services.db.write() as session:
        links.use(session, links.look_up(session, secret, Purpose.SET_UP))
        if session.scalar(select(Household.id).limit(1)) is None:
            links.void(session, None, Purpose.SET_UP)  # Each start of an empty server printed one.
        home = members.found_household(session, household, time_zone)
        home.emergency_number = people.checked_number(emergency_number)
        founder = members.enrol(session, home, name, role=Role.ORGANISER)
        act = Act(session, home, as_member(founder), services.clock.now(), services.settings.url)
        history.record(act, "founded", f"{founder.name} set up {home.name}.", shared=True)
        if caller.address.strip() or signing_in.can_mail(services):
            ask_to_confirm(services, act, caller)
        return start_device(act, Method.SET_UP, caller, "by the set-up link")


def invite(services: Services, act: Act, member_id: str, address: str | None = None) -> str | None:
    """Mails an invitation, or with no address returns one to pass on. It replaces any earlier."""
    member = _open_place(act, member_id)
    if address is not None:
        address = addresses.checked(address)
        _require_mail(services, "Use a link or QR code instead.")
        _require_unused(act, member, address)
    invitations.withdraw(act, member)
    path = links.issue(
        act.session, Purpose.INVITATION, member.id, email=address, issued_by=act.me.id
    )
    invitations.watch(act, member)
    line = f"{act.me.name} invited {member.name} by {'email' if address else 'link'}."
    history.record(act, "member_invited", line, about=member.id, readers=[member.id], shared=True)
    if address is None:
        return act.link(path)
    _mail_invitation(services, act, member, address, path, act.me.name)
    return None


def cancel_invitation(act: Act, member_id: str) -> None:
    member = _open_place(act, member_id)
    invitations.withdraw(act, member)
    line = f"{act.me.name} cancelled {member.name}'s invitation."
    history.record(act, "invitation_cancelled", line, about=member.id, shared=True)


def needs_proof(services: Services, link: Link) -> bool:
    """An invitation that was not mailed proves no address, so one is asked for and mailed."""
    return link.email is None and signing_in.can_mail(services)


def ask_to_prove(services: Services, link: Link, member: Member, caller: Caller) -> None:
    """Mails the holder of a link or QR code an invitation of their own."""
    address = addresses.checked(caller.address)

    def mail(act: Act) -> None:
        _require_open(act, act.me)
        # The newest wins, so that a mistyped address cannot join in their place.
        mailed = delete(Link).filter_by(member_id=member.id, purpose=Purpose.INVITATION)
        act.session.execute(mailed.where(Link.email.is_not(None)))
        path = links.issue(
            act.session,
            Purpose.INVITATION,
            member.id,
            email=address,
            browser=caller.browser,
            issued_by=link.issued_by,
        )
        _mail_invitation(services, act, member, address, path, issuer(act, link))

    services.store.change(as_member(member), "join", mail)


def join(services: Services, link: Link, member: Member, caller: Caller) -> str:
    """Returns the secret for the new member's device."""
    links.check_reader(link, caller.browser, caller.address)

    def enter(act: Act) -> str:
        links.use(act.session, link)
        _require_open(act, act.me)
        if link.email:
            addresses.take(act.session, act.me, link.email)
        line = f"{act.me.name} joined, on {issuer(act, link)}'s invitation.{_if_namesake(act)}"
        history.record(act, "joined", line, about=member.id, shared=True)
        return start_device(act, Method.INVITATION, caller, "by an invitation")

    def give_up(act: Act) -> None:
        invitations.withdraw(act, act.members[member.id])
        why = "the address that it went to already has an account"
        invitations.report(act, member, link.issued_by, why)

    try:
        return services.store.change(as_member(member), "join", enter)
    except Refusal as refusal:
        # Someone who chose the address themselves can choose another. Anyone else is stuck.
        if refusal.code == "address_taken" and link.browser_hash is None:
            services.store.change_by_clock(member.household_id, give_up)
        raise


def offer_help(act: Act, member_id: str) -> str:
    """A link for setting up someone who has no phone or email, while sitting with them."""
    member = _open_place(act, member_id)
    invitations.withdraw(act, member)
    line = f"{act.me.name} made a link to help {member.name} set up."
    history.record(act, "help_offered", line, about=member.id, readers=[member.id], shared=True)
    return act.link(links.issue(act.session, Purpose.HELP, member.id, issued_by=act.me.id))


def start_help(services: Services, link: Link, member: Member, caller: Caller) -> str:
    """Claims the place, so this can happen only once. Returns the secret for a limited device."""

    def begin(act: Act) -> str:
        links.use(act.session, link)
        _require_open(act, act.me)
        helper = issuer(act, link)
        claims.claim(act.session, member.id).helped_by = helper
        line = f"{act.me.name} was set up with {helper}'s help.{_if_namesake(act)}"
        history.record(act, "helped_set_up", line, about=member.id, shared=True)
        return start_device(act, Method.HELP, caller, f"for one hour, with {helper}'s help")

    return services.store.change(as_member(member), "join", begin)


def ask_to_confirm(services: Services, act: Act, caller: Caller) -> None:
    """Starts a change of the actor's own address. It takes effect when the link is followed."""
    address = addresses.checked(caller.address)
    signing_in.spend_mail(act.session, address)
    links.void(act.session, act.me.id, Purpose.ADDRESS)
    if not act.me.email:  # Any sign-in link went to the address that this one corrects.
        links.void(act.session, act.me.id, Purpose.SIGN_IN)
    outbox.cancel(act.session, mail_topic(Purpose.ADDRESS, act.me.id))
    path = links.issue(
        act.session, Purpose.ADDRESS, act.me.id, email=address, browser=caller.browser
    )
    signing_in.mail_link(services, act.session, act.me, address, Purpose.ADDRESS, path)
    history.record(act, "address_asked", f"{act.me.name} asked to use the address {address}.")


def confirm_address(services: Services, link: Link, member: Member, caller: Caller) -> None:
    links.check_reader(link, caller.browser, caller.address)

    def confirm(act: Act) -> None:
        links.use(act.session, link)
        if act.me.email and act.me.email != link.email:
            outbox.readdress(act.session, member.id, link.email or act.me.email)
            notices.tell(act, act.me, "address_changed", path="/account", about=member.id)
        addresses.take(act.session, act.me, link.email or "")
        links.void(act.session, member.id, Purpose.SIGN_IN)  # They went to the old address.
        history.record(act, "address_confirmed", f"{act.me.name} confirmed {link.email}.")

    services.store.change(as_member(member), "confirm_address", confirm)


def send_test(act: Act) -> None:
    about = test_topic(act.me.id)
    outbox.cancel(act.session, about)
    notices.tell(act, act.me, "set_up_test", path="/", about=about, quiet_hours=False)


def test_topic(member_id: str) -> str:
    return f"set-up-test:{member_id}"


def _open_place(act: Act, member_id: str) -> Member:
    members.require_organiser(act)
    member = members.find(act, member_id)
    _require_open(act, member)
    return member


def _require_open(act: Act, member: Member) -> None:
    if not member.has_account:
        sentence = f"A {member.role} has no account, so cannot be invited."
        raise Refusal("no_account", sentence, field="email")
    if not claims.is_open(act.session, member):
        raise Refusal(
            "already_joined", f"{member.name} has joined, so nobody else can let anyone in as them."
        )


def _if_namesake(act: Act) -> str:
    """So that removing someone and joining in their name cannot pass for their return."""
    name = act.me.name
    removed = (each.name.casefold() for each in act.members.values() if each.removed_at)
    if name.casefold() not in removed:
        return ""
    return f" This is a new account, with nothing of the {name} who was removed."


def _require_mail(services: Services, advice: str) -> None:
    if not signing_in.can_mail(services):
        raise Refusal("no_mail", f"This server cannot send email yet. {advice}", field="email")


def _require_unused(act: Act, invitee: Member, address: str) -> None:
    """Looks only in this household: an organiser may not learn who uses the server."""
    invited = {link.member_id for link in invitations.waiting(act) if link.email == address}
    holder = addresses.holder(act.session, address)
    for other in members.present(act):
        if other is not invitee and (other is holder or other.id in invited):
            sentence = (
                f"{other.name} already has that address, and each member needs their own. "
                "With many providers, name+family@example.com reaches the same inbox."
            )
            raise Refusal("address_taken", sentence, field="email")


def issuer(act: Act, link: Link) -> str:
    return act.members[link.issued_by or ""].name


def _mail_invitation(
    services: Services, act: Act, member: Member, address: str, path: str, inviter: str
) -> None:
    signing_in.spend_mail(act.session, address)
    signing_in.mail_link(
        services,
        act.session,
        member,
        address,
        Purpose.INVITATION,
        path,
        inviter=inviter,
        household=act.household.name,
    )

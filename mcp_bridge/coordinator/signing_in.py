"""Signing in by a mailed link, an operator's link or a passkey. Each is in the member's history."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy.orm import Session

from mcp_bridge.accounts import addresses, devices, holds, links, passkeys, tokens
from mcp_bridge.accounts.claims import claim
from mcp_bridge.accounts.hashing import hashed
from mcp_bridge.accounts.models import Link, Method, Purpose
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import readmitting
from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member
from mcp_bridge.storage import limits

# Shorter than a link's life, so a stranger who uses these up leaves a working link in the inbox.
MAILS_PER_ADDRESS, MAIL_WINDOW = 5, timedelta(minutes=15)
OPERATORS_ASSISTANT = "Operator's token"
PASSKEY_PURPOSE = "sign in"


@dataclass(frozen=True)
class Caller:
    """The browser in front of us, and the address that its user typed, if they were asked."""

    browser: str
    user_agent: str
    address: str = ""


def as_member(member: Member, *, via_operator: bool = False) -> Actor:
    return Actor(member.id, member.household_id, "page", via_operator=via_operator)


def can_mail(services: Services) -> bool:
    return services.settings.smtp_url is not None


def mail_link(
    services: Services,
    session: Session,
    member: Member,
    address: str,
    purpose: Purpose,
    path: str,
    **values: Any,
) -> None:
    """A link is a credential: it goes by email alone, at once, and never after it has expired."""
    template = f"link_{purpose.name.lower()}"
    _mail(services, session, member, address, purpose, template, path, **values)


def _mail(
    services: Services,
    session: Session,
    member: Member,
    address: str,
    purpose: Purpose,
    template: str,
    path: str | None,
    **values: Any,
) -> None:
    subject, body = notices.render(template, reader=member, **values)
    message = outbox.post(
        session,
        to=outbox.Recipient(member.id, member.name, address, member.time_zone),
        subject=subject,
        body=body,
        link=path,
        about=mail_topic(purpose, member.id),
        household_id=member.household_id,
        now=services.clock.now(),
        quiet_hours=False,
        email_only=True,
        lifetime=links.LIFETIMES[purpose],
    )
    # Anyone can ask for these, so they spend their address's allowance and not the household's.
    message.counted = purpose == Purpose.SIGN_IN


def mail_topic(purpose: Purpose, member_id: str) -> str:
    return f"{purpose}:{member_id}"


def spend_mail(session: Session, address: str) -> None:
    if not limits.spend(session, f"links:{hashed(address)}", MAILS_PER_ADDRESS, MAIL_WINDOW):
        raise Refusal(
            "rate_limited",
            f"{MAILS_PER_ADDRESS} links have been asked for at that address just now. "
            "Use the newest one, or try again in 15 minutes.",
            field="email",
        )


def ask_for_link(services: Services, caller: Caller, next_path: str | None) -> None:
    """Mails a link if the address is a member's, and behaves just the same if it is not.

    That includes an address that they have yet to confirm, or at which they are invited.
    """
    address = addresses.well_formed(caller.address)
    with services.db.write() as session:
        spend_mail(session, address)
        member = addresses.holder(session, address)
        if member is None and (earlier := links.awaiting_proof(session, address)):
            member = session.get_one(Member, earlier.member_id)
            if earlier.purpose == Purpose.INVITATION:
                return _invite_again(services, session, member, earlier, caller)
        if member is None:
            return None
        if holds.is_on_hold(session, member.id):
            return _mail(
                services, session, member, address, Purpose.SIGN_IN, "sign_in_on_hold", None
            )
        path = links.issue(
            session,
            Purpose.SIGN_IN,
            member.id,
            email=address,
            browser=caller.browser,
            next_path=next_path,
        )
        return mail_link(services, session, member, address, Purpose.SIGN_IN, path)


def _invite_again(
    services: Services, session: Session, member: Member, earlier: Link, caller: Caller
) -> None:
    """Mail a second link to the same invitation, which runs out when the first does."""
    path = links.issue(
        session,
        Purpose.INVITATION,
        member.id,
        email=earlier.email,
        browser=caller.browser,
        issued_by=earlier.issued_by,
        until=earlier.expires_at,
    )
    inviter = session.get_one(Member, earlier.issued_by).name
    address = earlier.email or ""
    _mail(
        services, session, member, address, Purpose.SIGN_IN, "link_invited", path, inviter=inviter
    )


def operator_link(services: Services, member: Member) -> str:
    with services.db.write() as session:
        return services.settings.url + links.issue(session, Purpose.OPERATOR, member.id)


def operator_token(services: Services, member: Member) -> str:
    def issue(act: Act) -> str:
        line = f"The operator made an assistant token for {act.me.name}."
        history.record(act, "assistant_linked", line)
        claim(act.session, member.id)
        return tokens.issue(act.session, member.id, OPERATORS_ASSISTANT, via_operator=True)

    operator = Actor(member.id, member.household_id, "system", via_operator=True)
    return services.store.change(operator, "token", issue)


def open_link(services: Services, secret: str, *purposes: Purpose) -> tuple[Link, Member]:
    with services.db.read() as session:
        link = links.look_up(session, secret, *purposes)
        return link, links.member_of(session, link)


def with_link(services: Services, link: Link, member: Member, caller: Caller) -> str:
    """Returns the secret for the device's cookie."""
    links.check_reader(link, caller.browser, caller.address)
    by_operator = link.purpose == Purpose.OPERATOR

    def sign_in(act: Act) -> str:
        links.use(act.session, link)
        if by_operator:
            readmitting.confirm_by_operator(act)
            return start_device(act, Method.OPERATOR, caller, "through the operator's link")
        if link.email and not act.me.email:
            addresses.take(act.session, act.me, link.email)
            links.void(act.session, act.me.id, Purpose.ADDRESS)
            history.record(act, "address_confirmed", f"{act.me.name} confirmed {link.email}.")
        return start_device(act, Method.EMAIL, caller, "by an emailed link")

    return services.store.change(as_member(member, via_operator=by_operator), "sign_in", sign_in)


def with_passkey(services: Services, answer: str, caller: Caller) -> str:
    with services.db.write() as session:
        passkey = passkeys.identify(session, services.settings, answer, PASSKEY_PURPOSE)
        member = session.get_one(Member, passkey.member_id)
    if passkey.on_hold:
        sentence = "That passkey is on hold after a restore from a backup. Sign in by a link first."
        raise Refusal("on_hold", sentence)
    return services.store.change(
        as_member(member, via_operator=passkey.via_operator),
        "sign_in",
        lambda act: start_device(act, Method.PASSKEY, caller, "with a passkey"),
    )


def start_device(act: Act, method: Method, caller: Caller, how: str) -> str:
    device = devices.describe(caller.user_agent)
    history.record(act, "signed_in", f"{act.me.name} signed in {how} ({device}).")
    return devices.start(
        act.session, act.me.id, method, caller.user_agent, via_operator=act.actor.via_operator
    )

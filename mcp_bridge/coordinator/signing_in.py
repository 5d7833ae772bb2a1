"""Signs a member in by a mailed link, an operator's link or a passkey, and records it.

It also mails and follows one-use links for `joining` and `invitations`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar

from sqlalchemy.orm import Session

from mcp_bridge.accounts import devices, holds, links, passkeys, tokens
from mcp_bridge.accounts.claims import claim
from mcp_bridge.accounts.hashing import hashed
from mcp_bridge.accounts.models import Link, Method, Purpose
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import readmitting
from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import outbox
from mcp_bridge.household import addresses, history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member
from mcp_bridge.storage import limits

T = TypeVar("T")

# Shorter than a link's life, so a stranger who uses these up leaves a working link in the inbox.
MAILS_PER_ADDRESS, MAIL_WINDOW = 5, timedelta(minutes=15)
OPERATORS_ASSISTANT = "Operator's token"
PASSKEY_PURPOSE = "sign in"


@dataclass(frozen=True)
class Caller:
    """The browser that sent a request, and the email address that its user typed, if any."""

    browser_hash: str
    user_agent: str
    address: str


def as_member(member: Member, *, via_operator: bool = False) -> Actor:
    return Actor(member.id, member.household_id, "page", via_operator=via_operator)


def can_mail(services: Services) -> bool:
    return services.settings.smtp_url is not None


def mail_link(
    session: Session,
    now: datetime,
    member: Member,
    address: str,
    purpose: Purpose,
    path: str | None,
    template: str,
    **values: Any,
) -> None:
    """Queue a link. As a credential, it goes at once, by email alone, and never once expired."""
    subject, body = notices.render(template, reader=member, **values)
    message = outbox.post(
        session,
        to=outbox.Recipient(member.id, member.name, address, member.time_zone),
        subject=subject,
        body=body,
        link=path,
        about=mail_topic(purpose, member.id),
        household_id=member.household_id,
        now=now,
        quiet_hours=False,
        email_only=True,
        lifetime=links.LIFETIMES[purpose],
    )
    # Anyone can ask for these, so they spend their address's allowance and not the household's.
    message.counted = purpose == Purpose.SIGN_IN


def mail_topic(purpose: Purpose, member_id: str) -> str:
    return f"{purpose}:{member_id}"


def count_mail_to(session: Session, address: str) -> None:
    """Count one more link mailed to this address, and refuse it if that is too many."""
    if not limits.spend(session, f"links:{hashed(address)}", MAILS_PER_ADDRESS, MAIL_WINDOW):
        raise Refusal(
            "rate_limited",
            f"{MAILS_PER_ADDRESS} links have been asked for at that address just now. "
            "Use the newest one, or try again in 15 minutes.",
            field="email",
        )


def ask_for_link(services: Services, caller: Caller, next_path: str | None) -> None:
    """Mail a link if the address is a member's. The caller cannot tell whether it is.

    An address that a member has yet to confirm counts, and so does one that was invited.
    """
    address = addresses.well_formed(caller.address)
    with services.db.write() as session:
        count_mail_to(session, address)
        holder = addresses.holder(session, address)
        earlier = None if holder else links.sent_to_unconfirmed(session, address)
        member = earlier.member if earlier else holder
        if member is None:
            return
        issue = partial(links.issue, session, email=address, browser_hash=caller.browser_hash)
        mail = partial(mail_link, session, services.clock.now(), member, address, Purpose.SIGN_IN)
        if earlier and earlier.purpose == Purpose.INVITATION:
            # This is a second link to the same invitation, so it expires with the first.
            inviter, until = session.get_one(Member, earlier.issued_by), earlier.expires_at
            path = issue(Purpose.INVITATION, member.id, issued_by=inviter.id, expires_at=until)
            mail(path, "link_invited", inviter=inviter.name)
        elif holds.is_on_hold(session, member.id):
            mail(None, "sign_in_on_hold")
        else:
            mail(issue(Purpose.SIGN_IN, member.id, next_path=next_path), "link_sign_in")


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


def open_link(services: Services, secret: str, *purposes: Purpose) -> Link:
    with services.db.read() as session:
        return links.look_up(session, secret, *purposes)


def follow_link(
    services: Services, link: Link, caller: Caller, action: str, rule: Callable[[Act], T]
) -> T:
    """Check who is following the link, then use it up and apply `rule` as its member."""
    links.check_reader(link, caller.browser_hash, caller.address)

    def use(act: Act) -> T:
        links.use(act.session, link)
        return rule(act)

    actor = as_member(link.member, via_operator=link.purpose == Purpose.OPERATOR)
    return services.store.change(actor, action, use)


def with_link(services: Services, link: Link, caller: Caller) -> str:
    """Sign in with a mailed link or the operator's. Return the secret for the device's cookie."""

    def sign_in(act: Act) -> str:
        if link.purpose == Purpose.OPERATOR:
            readmitting.confirm_by_operator(act)
            return start_device(act, Method.OPERATOR, caller, "through the operator's link")
        if link.email and not act.me.email:
            addresses.assign(act.session, act.me, link.email)
            links.cancel(act.session, act.me.id, Purpose.ADDRESS)
            history.record(act, "address_confirmed", f"{act.me.name} confirmed {link.email}.")
        return start_device(act, Method.EMAIL, caller, "by an emailed link")

    return follow_link(services, link, caller, "sign_in", sign_in)


def with_passkey(services: Services, answer: str, caller: Caller) -> str:
    """Sign in with a passkey. Return the secret for the device's cookie."""
    with services.db.write() as session:
        passkey = passkeys.identify(session, services.settings.url, answer, PASSKEY_PURPOSE)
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

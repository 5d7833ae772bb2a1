"""Lets the person who helped a member to set up do so again, with that member present.

It takes three things: the member's earlier permission, the helper's own sign-in, and a code from
the member's Echo or page. Anyone in the room can get a code, so a reopened set-up can add no
credential, and the member and the family are always told of it.
"""

import hmac
import secrets
from datetime import timedelta
from typing import Any

from sqlalchemy import select

from mcp_bridge.accounts import devices, links
from mcp_bridge.accounts.hashing import seal
from mcp_bridge.accounts.models import Account, Method, Purpose
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.helping import SetUpCode
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import history, members, notices, set_up_help
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Event, Member
from mcp_bridge.household.timers import timer
from mcp_bridge.household.visitors import speakers
from mcp_bridge.storage import limits
from mcp_bridge.storage.keys import InstallationKey

CODE_DIGITS = 6
CODE_MINUTES = 10
CODES_AN_HOUR, TRIES_AN_HOUR = 5, 5
MOST_CHANGES_TOLD = 8
END_TIMER = "reopened_set_up_ends"

_HOUR = timedelta(hours=1)
# The lines that only lead up to a change.
_NOT_CHANGES = ("drafted", "edited", "waiting", "approved", "rejected", "discarded")


class _WrongCode(Refusal):
    keeps_changes = True  # The try must stay counted.


def first_helper(act: Act) -> Member | None:
    """Return whoever set the actor up, who is the only person that they can allow to reopen it."""
    helper = act.members.get(_account(act, act.me).helper_id or "")
    return helper if helper and set_up_help.can_help(helper) else None


def allow(act: Act) -> Result:
    helper = first_helper(act)
    if helper is None or act.actor.channel != "page":
        raise Refusal("not_allowed", "Nobody who helped with your set-up can be given that.")
    if act.me.reopener_id != helper.id:
        act.me.reopener_id = helper.id
        line = f"{act.me.name} allowed {helper.name} to reopen their set-up, given a code."
        history.record(act, "reopening_allowed", line, about=act.me.id, shared=True)
    return Result(sentence=f"{helper.name} can reopen the set-up, with a code from {act.me.name}.")


def forbid(act: Act) -> Result:
    """End the actor's permission, with any code and any set-up that was reopened under it."""
    helper, account = _require_reopener(act), _account(act, act.me)
    act.me.reopener_id = account.code_seal = None
    if account.reopening_id:
        close(act, act.me)
    line = f"{act.me.name} no longer allows {helper.name} to reopen their set-up."
    history.record(act, "reopening_forbidden", line, about=act.me.id, shared=True)
    if not act.actor.helped_by:
        notices.tell(act, helper, "set_up_forbidden", path=None, about=act.me.id, sender=act.me)
    return Result(sentence=f"Done. {helper.name} can no longer reopen your set-up.")


def give_code(act: Act, key: InstallationKey) -> SetUpCode:
    """Make a code in place of any earlier one. No assistant but the member's Echo gets one."""
    if act.actor.channel not in ("voice", "page") or act.actor.helped_by:
        raise Refusal("voice_only", "Only your own Echo or your own page gives a set-up code.")
    if speakers.view(act).visitor:
        raise Refusal("visitor", f"Only {act.me.name} can ask for a set-up code.")
    helper, account = _require_reopener(act), _account(act, act.me)
    if not limits.spend(act.session, f"set-up-codes:{act.me.id}", CODES_AN_HOUR, _HOUR):
        raise Refusal("rate_limited", f"That is {CODES_AN_HOUR} codes in an hour. Try again later.")
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    account.code_seal = _seal(key, act.me, code)
    account.code_expires_at = real_now() + timedelta(minutes=CODE_MINUTES)
    history.record(act, "code_given", f"{act.me.name} asked for a code for {helper.name}.")
    sentence = f"{helper.name} types it in under People. It works for {CODE_MINUTES} minutes."
    return SetUpCode(sentence=sentence, code=code)


def find_helped(act: Act, member_id: str) -> Member:
    """Return the member, if they allow the actor to reopen their set-up."""
    member = members.find(act, member_id)
    if set_up_help.reopener(act, member) is not act.me:
        raise Refusal("not_allowed", f"{member.name} has not allowed you to reopen their set-up.")
    return member


def reopen(services: Services, helper: Actor, member_id: str, typed: str, user_agent: str) -> str:
    """Use up a code, and return the secret for a device with a helped set-up's limited access."""

    def begin(act: Act) -> str:
        member = find_helped(act, member_id)
        _use_code(act, services.key, member, typed)
        close(act, member)
        line = f"{act.me.name} reopened {member.name}'s set-up, with their code."
        account = _account(act, member)
        account.helped_by = act.me.name
        account.reopening_id = history.record(
            act, "set_up_reopened", line, about=member.id, readers=[member.id], shared=True
        )
        _tell(act, member, "set_up_reopened")
        ends = act.now + devices.FIXED_LIFETIMES[Method.HELP]
        act.schedule(END_TIMER, ends, member_id=member.id, reopening_id=account.reopening_id)
        return devices.start(
            act.session, member.id, Method.HELP, user_agent, via_operator=helper.via_operator
        )

    return services.store.change(helper, "reopen_set_up", begin)


def close(act: Act, member: Member) -> None:
    """End any helped set-up of the member's. If it was reopened, tell them what it changed."""
    links.cancel(act.session, member.id, Purpose.TABLET)
    for device in devices.of(act.session, member.id):
        if device.method == Method.HELP:
            devices.revoke(act.session, member.id, device.id)
    account = _account(act, member)
    if account.reopening_id:
        notices.call_off(act, account.reopening_id)
        changes = _changes(act, member, account)
        more = max(0, len(changes) - MOST_CHANGES_TOLD)
        _tell(act, member, "set_up_closed", changes=changes[:MOST_CHANGES_TOLD], more=more)
        account.reopening_id = None


@timer(END_TIMER)
def _close_unfinished(act: Act, member_id: str, reopening_id: str) -> None:
    account = act.session.get(Account, member_id)
    if account and account.reopening_id == reopening_id:
        close(act, act.members[member_id])


def _use_code(act: Act, key: InstallationKey, member: Member, typed: str) -> None:
    code, account = "".join(filter(str.isalnum, typed)), _account(act, member)
    if not (len(code) == CODE_DIGITS and code.isascii() and code.isdigit()):
        raise Refusal("bad_code", f"Enter the {CODE_DIGITS} digits of the code.", field="code")
    if not limits.spend(act.session, f"set-up-tries:{member.id}", TRIES_AN_HOUR, _HOUR):
        sentence = f"That is {TRIES_AN_HOUR} tries in an hour. Try again later, with a new code."
        raise Refusal("rate_limited", sentence, field="code")
    is_in_date = account.code_expires_at is not None and account.code_expires_at > real_now()
    if not (is_in_date and hmac.compare_digest(account.code_seal or "", _seal(key, member, code))):
        sentence = f"That code is wrong, used or too old. {member.name} can ask for a new one."
        raise _WrongCode("wrong_code", sentence, field="code")
    account.code_seal = None


def _changes(act: Act, member: Member, account: Account) -> list[str]:
    """Return the history's lines for what was changed with help since the set-up was reopened."""
    mark = history.with_help(account.helped_by or "")
    opened = select(Event.sequence).filter_by(id=account.reopening_id).scalar_subquery()
    lines = (
        select(Event.text)
        .filter_by(household_id=act.household.id, actor_id=member.id, refusal_code=None)
        .where(Event.sequence > opened, Event.text.endswith(mark, autoescape=True))
        .where(Event.kind.not_in(_NOT_CHANGES))
    )
    return [each.removesuffix(mark) for each in act.session.scalars(lines.order_by(Event.sequence))]


def _tell(act: Act, member: Member, template: str, **values: Any) -> None:
    account = _account(act, member)
    about, helper = account.reopening_id or member.id, account.helped_by
    values |= {"helper": helper, "is_allowed": member.reopener_id is not None}
    notices.tell(act, member, template, path="/history", about=about, **values)


def _require_reopener(act: Act) -> Member:
    if helper := set_up_help.reopener(act, act.me):
        return helper
    raise Refusal("nothing_to_do", "You have not allowed anybody to reopen your set-up.")


def _account(act: Act, member: Member) -> Account:
    return act.session.get_one(Account, member.id)


def _seal(key: InstallationKey, member: Member, code: str) -> str:
    """Return what is stored of a code. A plain hash of so few digits would give it away."""
    return seal(key, "set-up codes", f"{member.id} {code}")

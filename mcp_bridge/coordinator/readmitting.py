"""Lets people back in after a restore from a backup.

The operator vouches for one organiser, who says who still belongs. Each member then chooses which
of their own credentials work again. For someone with no address, the organiser's word does both.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from mcp_bridge.accounts import holds, passkeys
from mcp_bridge.accounts.models import Account, Assistant, Passkey
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator.credentials import describe
from mcp_bridge.household import history, members, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import after_restore, sharing_warnings, standing
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.timers import timer

PATH = "/after-restore"
REMINDER = "restore_unconfirmed"
REMINDED_AFTER_DAYS = (2, 7, 14, 28)


def hold_everyone(act: Act, backed_up_at: datetime) -> None:
    """Put the household's access on hold, and say so in its history and to each member."""
    everyone = members.present(act)
    for member in everyone:
        holds.hold(act.session, member)
        _end_permissions(act, member)
    line = (
        f"Family Relay was restored from a backup made on {text.when(backed_up_at, act.zone)}. "
        "Anything done after that is lost. Access and sharing wait until they are confirmed."
    )
    history.record(act, "restored", line, shared=True, readers=[each.id for each in everyone])
    organisers = [each.name for each in members.organisers(act)]
    for member in on_hold(act):
        notices.tell(
            act,
            member,
            "restored",
            path=PATH,
            about=member.id,
            urgent=True,
            backed_up_at=backed_up_at,
            organisers=organisers,
        )
    for days in REMINDED_AFTER_DAYS:
        key = f"{REMINDER}:{act.household.id}:{days}"
        act.schedule(REMINDER, act.now + timedelta(days=days), key)


def _end_permissions(act: Act, member: Member) -> None:
    """End what helpers were allowed, since it may have been ended after the backup was made."""
    if member.reopener_id:
        line = f"The restore ended the permission to reopen {member.name}'s set-up."
        history.record(act, "reopening_forbidden", line, about=member.id, shared=True)
    if member.shown_tasks:
        line = f"The restore ended {member.name}'s sight of other people's tasks."
        history.record(act, "tasks_shown", line, readers=[member.id, *member.shown_tasks.values()])
    member.reopener_id, member.shown_tasks = None, {}


@timer(REMINDER)
def _remind(act: Act) -> None:
    """Tell each member who could end a hold of what still waits for them."""
    unconfirmed = on_hold(act)
    for member in members.present(act):
        after_restore.remind_recipients(act, member, unconfirmed)
        is_organiser = member.role == Role.ORGANISER
        if member in unconfirmed and not is_organiser:
            continue
        held: dict[str, Any] = {
            "people": [each.name for each in unconfirmed if is_organiser],
            "credentials": holds.credentials_on_hold(act.session, member.id),
            "sharing": standing.is_on_hold(act, member),
        }
        if any(held.values()):
            about = f"{REMINDER}:{member.id}"
            notices.call_off(act, about)
            locked_out = member in unconfirmed
            notices.tell(
                act, member, REMINDER, path=PATH, about=about, locked_out=locked_out, **held
            )


def on_hold(act: Act) -> list[Member]:
    """Return the members whom nobody has yet confirmed."""
    return [each for each in members.present(act) if holds.is_on_hold(act.session, each.id)]


def confirm(act: Act, member_id: str) -> Member:
    """Let a member back in, on an organiser's word that they still belong."""
    members.require_organiser(act)
    member = members.find(act, member_id)
    line = f"{act.me.name} confirmed that {member.name} still belongs, after the restore."
    if _readmit(act, member, line):
        notices.tell(act, member, "readmitted", path=PATH, about=member.id, organiser=act.me.name)
    return member


def confirm_by_operator(act: Act) -> None:
    """Let the actor back in, because the operator gave them a sign-in link."""
    _readmit(act, act.me, f"The operator let {act.me.name} back in, after the restore.")


def keep_credentials(act: Act, kept: Collection[str]) -> None:
    """Make the actor's chosen credentials work again, and end the others that are on hold."""
    if holds.is_on_hold(act.session, act.me.id):
        raise Refusal("on_hold", "An organiser must first confirm that you still belong.")
    needs_passkeys = passkeys.is_required(act.session, act.me.id)
    ended = []
    for credential in holds.credentials_on_hold(act.session, act.me.id):
        key, name = describe(credential)
        # Holding someone's mailbox must not be enough to take their required passkey away.
        if key in kept or (needs_passkeys and isinstance(credential, Passkey)):
            credential.on_hold = False
            history.record(act, "credential_kept", f"{act.me.name} kept {name}.")
        else:
            act.session.delete(credential)
            history.record(act, "credential_ended", f"{act.me.name} ended {name}.")
            if isinstance(credential, Assistant):
                ended.append(credential.id)
    for assistant_id in ended:  # Only now is it known which are left.
        sharing_warnings.warn_of_unlinking(act, act.me, assistant_id)


def _readmit(act: Act, member: Member, line: str) -> bool:
    """End the hold on a member's account. Return False if there was none."""
    account = act.session.get(Account, member.id)
    if account is None or not account.on_hold:
        return False
    account.on_hold = False
    if not member.email:
        for credential in holds.credentials_on_hold(act.session, member.id):
            credential.on_hold = False
    history.record(act, "readmitted", line, about=member.id, readers=[member.id], shared=True)
    return True

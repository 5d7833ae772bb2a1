"""Changes to a member's own devices, assistants and passkeys. Each goes in their history."""

from collections.abc import Collection

from mcp_bridge.accounts import devices, feeds, passkeys, tokens
from mcp_bridge.accounts.models import Account, Assistant, Credential, Device, Feed, Method, Passkey
from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import sharing_warnings
from mcp_bridge.household.models import Member


def describe(credential: Credential) -> tuple[str, str]:
    """Return a credential's key on a form, and the words by which its member knows it."""
    since = wording.day(credential.created_at)
    match credential:
        case Assistant():
            return credential.id, f"the assistant “{credential.name}”, linked on {since}"
        case Passkey():
            return credential.id, f"the passkey “{credential.label}”, added on {since}"
        case Device():
            return credential.id, f"the browser “{credential.label}”, signed in on {since}"
    return "feed", f"the calendar feed, made on {since}"


def sign_out_device(act: Act, device_id: str) -> None:
    if label := devices.revoke(act.session, act.me.id, device_id):
        history.record(act, "signed_out", f"{act.me.name} signed out {label}.")


def sign_out_others(act: Act, kept_id: str) -> None:
    for device in devices.of(act.session, act.me.id):
        if device.id != kept_id:
            sign_out_device(act, device.id)


def passkeys_and_feed(act: Act) -> list[Passkey | Feed]:
    """Return the credentials that a phone can go on using after it has been signed out."""
    feed = feeds.of(act.session, act.me.id)
    return [*passkeys.of(act.session, act.me.id), *([feed] if feed else [])]


def end_lost(act: Act, keys: Collection[str], answer: str) -> None:
    """End the chosen passkeys and feed. A required passkey must be one that they keep."""
    lost = [each for each in passkeys_and_feed(act) if describe(each)[0] in keys]
    if not lost:
        raise Refusal("nothing_chosen", "Tick what you want to end.")
    if any(isinstance(each, Passkey) for each in lost):
        shown = passkeys.confirm(act, answer)
        if shown in lost:
            raise Refusal("passkeys_locked", "Confirm this with a passkey that you are keeping.")
    for credential in lost:
        act.session.delete(credential)
        history.record(act, "credential_ended", f"{act.me.name} ended {describe(credential)[1]}.")


def unlink_assistant(act: Act, assistant_id: str) -> None:
    if name := tokens.unlink(act.session, act.me.id, assistant_id):
        history.record(act, "assistant_unlinked", f"{act.me.name} unlinked {name}.")
        sharing_warnings.warn_of_unlinking(act, act.me, assistant_id)


def record_unlinking(services: Services, assistant: Assistant, why: str) -> None:
    """Record that the member's assistant was unlinked for them. Call it outside any transaction."""
    with services.db.read() as session:
        member = session.get(Member, assistant.member_id)
    if member is None or member.removed_at:
        return

    def record(act: Act) -> None:
        line = f"{assistant.name} was unlinked, because {why}."
        history.record(act, "assistant_unlinked", line, readers=[assistant.member_id])
        sharing_warnings.warn_of_unlinking(act, act.members[assistant.member_id], assistant.id)

    services.store.change_by_clock(member.household_id, record)


def acknowledge_operator(act: Act) -> None:
    """Clear the notice of an operator's sign-in. A browser signed in that way cannot."""
    if act.actor.via_operator:
        raise Refusal("not_allowed", "Sign in by email to clear this notice.")
    act.session.get_one(Account, act.me.id).operator_signed_in_at = None


def add_passkey(act: Act, answer: str, label: str) -> None:
    _refuse_while_required(act)
    if not answer:
        raise Refusal("passkey_required", "Adding a passkey needs JavaScript turned on.")
    passkeys.add(act, answer, label)
    _record_and_mail(act, f"A passkey was added to {act.me.name}'s account: {label}.")


def remove_passkey(act: Act, passkey_id: str) -> None:
    _refuse_while_required(act)
    passkey = act.session.get(Passkey, passkey_id)
    if passkey and passkey.member_id == act.me.id:
        act.session.delete(passkey)
        history.record(act, "passkeys_changed", f"{act.me.name} removed {passkey.label}.")


def require_passkey(act: Act, answer: str) -> None:
    """Require a passkey, and check one at once so that nobody requires one that they cannot use."""
    act.session.get_one(Account, act.me.id).requires_passkey = True
    passkeys.confirm(act, answer)
    history.record(act, "passkeys_changed", f"{act.me.name} now approves only with a passkey.")


def stop_requiring_passkey(act: Act, answer: str, method: str) -> None:
    """Stop requiring a passkey. It takes the passkey or the operator's link, never just email."""
    if method != Method.OPERATOR:
        passkeys.confirm(act, answer)
    act.session.get_one(Account, act.me.id).requires_passkey = False
    _record_and_mail(act, f"{act.me.name}'s approvals no longer need a passkey.")


def _refuse_while_required(act: Act) -> None:
    if passkeys.is_required(act.session, act.me.id):
        raise Refusal("passkeys_locked", "Stop requiring a passkey before you add or remove one.")


def _record_and_mail(act: Act, line: str) -> None:
    history.record(act, "passkeys_changed", line)
    if act.me.email:
        notices.tell(act, act.me, "passkeys_changed", path="/account", about=act.me.id, line=line)

"""Describes what a receipt proves and does not, in the same words for the page and a terminal."""

from datetime import UTC, datetime, tzinfo

from mcp_bridge.common import wording
from mcp_bridge.personal.receipts import Acceptance, ApprovalReceipt, Receipt, canonical, digest


def facts(receipt: Receipt | ApprovalReceipt, zone: tzinfo = UTC) -> list[tuple[str, str]]:
    if isinstance(receipt, ApprovalReceipt):
        rows = [
            ("Approved", canonical(receipt.content).decode()),
            ("Digest", digest(receipt.content)),
        ]
    else:
        accepted = receipt.acceptance
        rows = [
            ("Task", f"{accepted.title} (version {accepted.task_version})"),
            ("When", _when(accepted, zone)),
            ("Accepted by", accepted.recipient_name),
            ("Taken from", accepted.original_owner_name),
            ("Signed", _format_time(receipt.signed_at, zone)),
            ("Open until", _format_time(accepted.expires_at, zone)),
            ("Signing key", receipt.public_key),
        ]
        if receipt.via_operator:
            rows.append(("Signed in", "through a link from the server's operator"))
    if receipt.passkey:
        rows += [
            ("Passkey", receipt.passkey.public_key),
            ("Passkey's site", receipt.passkey.origin),
        ]
    return rows


def not_proven(receipt: Receipt | ApprovalReceipt, *, key_is_known: bool) -> list[str]:
    limits = []
    if not key_is_known:
        limits.append(
            "Whose key it is. Anyone can make a key, so compare it with the one that the member "
            "gives you."
        )
    if receipt.passkey:
        limits.append("What was on the screen. A passkey does not show what it signs.")
    else:
        limits.append(
            "Who pressed the button. The server holds this key, so its operator could sign, as "
            "could anyone with the member's mailbox or browser."
        )
    if isinstance(receipt, Receipt):
        limits += [
            "That the task was done, or that it has not been handed on since.",
            "When it was signed. That time is the server's word.",
        ]
    else:
        limits.append("That what was approved was delivered or read.")
    return limits


def _when(accepted: Acceptance, zone: tzinfo) -> str:
    length = f", for {accepted.minutes} minutes" if accepted.minutes else ""
    if accepted.day:
        return f"{wording.day(accepted.day)} {accepted.day.year}, at any time{length}"
    return _format_time(accepted.start, zone) + length if accepted.start else "No set time"


def _format_time(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone if 1 < moment.year < 9999 else UTC)
    return f"{wording.day(local)} {local:%Y, %H:%M %Z}"

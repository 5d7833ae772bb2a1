"""Checks email addresses, and stores and compares them in one form however they were typed."""

import re
import unicodedata
from contextlib import suppress

import idna
from sqlalchemy import select
from sqlalchemy.orm import Session

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household.models import Member

LONGEST = 254
# Only the shape: whether an address works is shown by its owner following a link.
_WORD = r"""[^\s@.,;:<>()\[\]\\"]+"""
_SHAPE = re.compile(rf"{_WORD}(\.{_WORD})*@[a-z0-9-]+(\.[a-z0-9-]+)+")
# Strips the extra text that is copied with an address from a contact, a link or a sentence.
_WRAPPED = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^<>]*?)>?[.,;]?")
_KEYBOARD_SUBSTITUTES = str.maketrans("‘’ʼ´‐‑–", "''''---")


def normalise(typed: str) -> str:
    """Return the address in lower case, with plain punctuation and its domain in ASCII."""
    plain = unicodedata.normalize("NFKC", typed[: 4 * LONGEST].translate(_KEYBOARD_SUBSTITUTES))
    address = "".join(each for each in plain if unicodedata.category(each) != "Cf").strip().lower()
    if wrapped := _WRAPPED.fullmatch(address):
        address = wrapped[1]
    name, at, domain = address.rpartition("@")
    with suppress(UnicodeError):
        domain = idna.encode(domain, uts46=True).decode()
    return name + at + domain


def checked(typed: str) -> str:
    """Return a new address in normal form. Refuse one that many mail servers would reject."""
    address = well_formed(typed)
    if unusual := next((each for each in address if not each.isascii()), None):
        sentence = (
            f"Many mail servers refuse an address with “{unusual}” before the @. "
            "Check the spelling, or use another address."
        )
        raise Refusal("bad_address", sentence, field="email")
    return address


def well_formed(typed: str) -> str:
    """Return the address in normal form. Refuse text that is not shaped like an address."""
    address = normalise(typed)
    if len(address) > LONGEST or not address.isprintable() or not _SHAPE.fullmatch(address):
        sentence = "Enter an email address in the form name@example.com."
        raise Refusal("bad_address", sentence, field="email")
    return address


def holder(session: Session, address: str) -> Member | None:
    """Return the member who has this normalised address. Old rows may hold a Unicode domain."""
    name, _, domain = address.rpartition("@")
    with suppress(UnicodeError):
        domain = idna.decode(domain)
    member = session.scalar(select(Member).where(Member.email.in_((address, f"{name}@{domain}"))))
    return member if member and member.has_account else None


def assign(session: Session, member: Member, address: str) -> None:
    """Give the member an address that they have proved, so a refusal tells no stranger of it."""
    if holder(session, address) not in (None, member):
        raise Refusal(
            "address_taken",
            "That address already belongs to an account here. Each member needs their own, "
            "though name+family@example.com reaches the same inbox with many providers.",
        )
    member.email = address

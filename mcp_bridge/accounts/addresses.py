"""Email addresses, which are kept and compared in lower case."""

import re
import unicodedata

from sqlalchemy import select
from sqlalchemy.orm import Session

from mcp_bridge.household.models import Member
from mcp_bridge.refusal import Refusal

LONGEST = 254
# Only the shape: whether an address works is shown by its owner following a link.
_WORD = r"""[^\s@.,;:<>()\[\]\\"]+"""
_SHAPE = re.compile(rf"{_WORD}(\.{_WORD})*@{_WORD}(\.{_WORD})+")


def tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", typed.strip().lower())


def checked(typed: str) -> str:
    address = tidy(typed)
    if len(address) > LONGEST or not address.isprintable() or not _SHAPE.fullmatch(address):
        sentence = "Enter an email address in the form name@example.com."
        raise Refusal("bad_address", sentence, field="email")
    return address


def holder(session: Session, address: str) -> Member | None:
    member = session.scalar(select(Member).filter_by(email=address))
    return member if member and member.has_account else None

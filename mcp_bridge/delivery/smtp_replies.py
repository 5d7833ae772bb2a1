"""Reads a mail server's refusal, to tell a bad recipient from something the operator can put right.

The command that was refused does not settle this. Postfix and Exim put off refusing a client or a
sender until RCPT, and some hosted services put it off until the end of DATA.
"""

import re
from enum import StrEnum


class Cause(StrEnum):
    BUSY = "busy"
    LOG_IN = "log_in"
    SENDER = "sender"
    CLIENT = "client"
    RELAYING = "relaying"
    RECIPIENT = "recipient"
    CONTENT = "content"
    UNCLEAR = "unclear"

    @property
    def is_permanent(self) -> bool:
        """Return True if no change to this server's settings could get the mail through."""
        return self in (Cause.RECIPIENT, Cause.CONTENT)


# The first match wins. The numbers are RFC 3463's status codes; the words are for servers that
# give none, or that give 5.7.1 for everything.
_SIGNS = (
    (Cause.SENDER, r"\b5\.1\.[78]\b|\bsender\b|\bfrom[- ]address|send ?as|not verified|\bspf\b"),
    (Cause.SENDER, r"\b(helo|ehlo)\b"),  # We greet with the sender's domain.
    (Cause.RECIPIENT, r"\b5\.1\.(1|2|3|6|10)\b|\b5\.2\.1\b|\b5\.6\.7\b"),
    (Cause.LOG_IN, r"^53[045]\b|\bauth(enticat\w+)?\b|not logged in"),
    (Cause.RELAYING, r"\brelay(ing)?\b|rcpthosts"),
    (Cause.CLIENT, r"\b(client|blocked|b(lock|lack)list\w*|access denied)\b"),
    (
        Cause.RECIPIENT,
        r"no such|unknown (user|recipient|address)|user (unknown|not found)|does not exist"
        r"|invalid (recipient|address|mailbox)|mailbox (unavailable|not found)|unroute?able",
    ),
    (Cause.CONTENT, r"\b5\.6\.\d|\b5\.3\.4\b|\b(spam|content|virus|too (big|large))\b"),
)
_ADDRESS = re.compile(r"\S+@\S+")
_REASONS = {
    Cause.BUSY: "the mail server asked us to try later",
    Cause.LOG_IN: "the mail server wants this service to log in",
    Cause.SENDER: "the mail server refused this service's sender address",
    Cause.CLIENT: "the mail server does not take mail from this machine",
    Cause.RELAYING: "the mail server will not pass this service's mail on",
    Cause.RECIPIENT: "the address bounced",
    Cause.CONTENT: "the mail server turned the message away",
    Cause.UNCLEAR: "the mail server refused this service",
}


class SmtpRefusal(Exception):
    """A mail server's refusal of MAIL, RCPT or DATA. `reply` may quote an address."""

    def __init__(self, command: str, code: int, text: bytes | str) -> None:
        super().__init__(command, code)
        self.code = code
        words = text.decode(errors="replace") if isinstance(text, bytes) else text
        self.reply = " ".join([str(code), *words.split()])
        self.cause = _cause(command, code, self.reply)

    @property
    def reason(self) -> str:
        """Return a clause that anybody in the household may read."""
        return f"{_REASONS[self.cause]} (code {self.code})"


def _cause(command: str, code: int, reply: str) -> Cause:
    if code < 500:
        return Cause.BUSY
    # An address that is quoted back, such as family-relay@…, must not count as the server's words.
    words = _ADDRESS.sub("", reply.lower())
    cause = next((cause for cause, sign in _SIGNS if re.search(sign, words)), Cause.UNCLEAR)
    if command == "MAIL" and (cause.is_permanent or cause is Cause.UNCLEAR):
        return Cause.SENDER  # It has seen no recipient and no words yet.
    return cause

"""Plain-text email over SMTP."""

import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email import policy
from email.errors import MessageError
from email.header import Header
from email.headerregistry import Address, HeaderRegistry
from email.message import EmailMessage
from email.utils import formatdate, parseaddr
from functools import cache
from ipaddress import ip_address
from typing import Any, Literal, Self
from urllib.parse import unquote, urlsplit

from mcp_bridge.delivery.channels import TIMEOUT_SECONDS, ChannelError, Letter
from mcp_bridge.settings import Settings
from mcp_bridge.storage.keys import InstallationKey

NOT_SET_UP = "email is not set up on this server"
SUBJECT_LIMIT = 400
DEFAULT_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtp+tls": 587, "smtps": 465}


class _Headers(HeaderRegistry):
    """The stock registry defines a new class for every header of every mail."""

    __getitem__ = cache(HeaderRegistry.__getitem__)


_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none", header_factory=_Headers())


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    tls: Literal["implicit", "required", "offered", "never"]
    user: str | None = None
    password: str = field(default="", repr=False)

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Raises `ValueError`, without repeating the URL, which may hold a password."""
        try:
            parts = urlsplit(url.strip())
            host, port = parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme]
        except (KeyError, ValueError):
            host, port = "", 0
        if not host:
            raise ValueError(
                "FAMILY_RELAY_SMTP_URL must look like smtp://host:25, "
                "smtp+starttls://user:password@host:587 or smtps://user:password@host:465"
            )
        user = unquote(parts.username) if parts.username else None
        password = unquote(parts.password or "")
        if parts.scheme == "smtps":
            return cls(host, port, "implicit", user, password)
        # A password never crosses a network in the clear.
        if parts.scheme != "smtp" or (user and not _is_loopback(host)):
            return cls(host, port, "required", user, password)
        # A relay on this machine rarely has a certificate that would verify, and needs none.
        return cls(
            host, port, "never" if _is_loopback(host) and not user else "offered", user, password
        )

    def open(self, local_name: str = "localhost") -> smtplib.SMTP:
        """A connection that is secured and logged in. The caller closes it."""
        if self.tls == "implicit":
            smtp: smtplib.SMTP = smtplib.SMTP_SSL(
                self.host,
                self.port,
                local_name,
                timeout=TIMEOUT_SECONDS,
                context=ssl.create_default_context(),
            )
        else:
            smtp = smtplib.SMTP(self.host, self.port, local_name, timeout=TIMEOUT_SECONDS)
        try:
            smtp.ehlo_or_helo_if_needed()
            if self.tls == "required" and not smtp.has_extn("starttls"):
                raise ChannelError("the mail server does not offer an encrypted connection")
            if self.tls in ("required", "offered") and smtp.has_extn("starttls"):
                smtp.starttls(context=ssl.create_default_context())
                smtp.ehlo()
            if self.user:
                smtp.login(self.user, self.password)
        except BaseException:
            smtp.close()
            raise
        return smtp


@dataclass(frozen=True)
class Email:
    server: MailServer
    sender: Address
    to: str

    def send(self, letter: Letter) -> None:
        mail = self._compose(letter)
        try:
            with closing(self.server.open(self.sender.domain)) as smtp:
                if not self.to.isascii() and not smtp.has_extn("smtputf8"):
                    reason = "the mail server cannot send to an address in that alphabet"
                    raise ChannelError(reason, permanent=True)
                smtp.send_message(mail, self.sender.addr_spec, [self.to])
                # The mail has been taken: a rude goodbye must not make us send it again.
                with suppress(OSError):
                    smtp.quit()
        except OSError as error:  # smtplib's and ssl's errors are all OSErrors.
            raise _explain(error) from error

    def _compose(self, letter: Letter) -> EmailMessage:
        mail = EmailMessage(_POLICY)
        user, _, domain = self.to.rpartition("@")
        try:
            if not user or not domain or header_text(self.to) != self.to or " " in self.to:
                raise ValueError
            mail["To"] = Address(header_text(letter.name), user, domain)
        except (ValueError, MessageError):
            raise ChannelError("the email address is not valid", permanent=True) from None
        mail["From"] = self.sender
        subject = header_text(letter.subject)[:SUBJECT_LIMIT]
        # Set raw, because the library's own folding can add a space at the start or between words.
        encoded = subject if subject.isascii() else Header(subject, header_name="Subject").encode()
        mail.set_raw("Subject", encoded)
        mail.set_raw("Date", formatdate(usegmt=True))
        # Stable, so that a mail repeated after a crash shows once in the reader's inbox.
        mail["Message-ID"] = f"<{letter.id}@{self.sender.domain}>"
        mail.set_raw("Auto-Submitted", "auto-generated")
        paragraphs = [letter.body.rstrip()]
        if letter.link and letter.link not in letter.body:
            paragraphs.append(letter.link)
        if letter.preferences_link:
            # Set raw, because the library would fold a long address into encoded words.
            mail.set_raw("List-Unsubscribe", f"<{letter.preferences_link}>")
            mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
            paragraphs.append(f"Choose what you get, or unsubscribe:\n{letter.preferences_link}")
        mail.set_content("\n\n".join(paragraphs) + "\n")
        return mail


def connect(settings: Settings, key: InstallationKey, address: dict[str, Any]) -> Email:
    if settings.smtp_url is None:
        raise ChannelError(NOT_SET_UP)
    try:
        server = MailServer.from_url(settings.smtp_url.get_secret_value())
        return Email(server, sender(settings), address["email"])
    except (ValueError, MessageError) as error:
        raise ChannelError("this server's email settings are not valid") from error


def sender(settings: Settings) -> Address:
    if settings.mail_from:
        name, address = parseaddr(settings.mail_from)
        return Address(name or "Family Relay", addr_spec=address)
    host = urlsplit(settings.url).hostname or "localhost"
    return Address("Family Relay", "family-relay", "localhost" if _is_loopback(host) else host)


def header_text(text: str) -> str:
    """One line that stays text: no breaks or controls, and nothing a reader would decode."""
    visible = "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
    return " ".join(visible.split()).replace("=?", "= ?")


def _explain(error: OSError) -> ChannelError:
    """Only a refusal of this recipient or this mail is permanent; the operator can fix the rest."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, _)] = error.recipients.values()
        if code == 530:
            return ChannelError("the mail server wants this service to log in")
        if code >= 500:
            return ChannelError(f"the address bounced (code {code})", permanent=True)
        return ChannelError(f"the mail server asked us to try later (code {code})")
    if isinstance(error, smtplib.SMTPDataError):
        reason = f"the mail server turned the message away (code {error.smtp_code})"
        return ChannelError(reason, permanent=error.smtp_code >= 500)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return ChannelError("the mail server refused this service's log-in")
    if isinstance(error, smtplib.SMTPResponseException):
        return ChannelError(f"the mail server refused this service (code {error.smtp_code})")
    if isinstance(error, ssl.SSLError):
        return ChannelError("no secure connection could be made to the mail server")
    return ChannelError("the mail server could not be reached")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

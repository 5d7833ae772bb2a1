import ssl
from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mcp_bridge.common.clock import real_now
from mcp_bridge.delivery.channels.email import MailServer, obstacle
from mcp_bridge.delivery.smtp_replies import SmtpRefusal
from mcp_bridge.demo.mailbox import Mailbox

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


@pytest.fixture
def tls(tmp_path, monkeypatch) -> ssl.SSLContext:
    """A server's context for 127.0.0.1, whose certificate this process trusts."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=mail")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1)
        .not_valid_before(real_now() - timedelta(days=1))
        .not_valid_after(real_now() + timedelta(days=1))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    path = tmp_path / "mail.pem"
    path.write_bytes(
        certificate.public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def check_log_in(server, session, envelope, mechanism, given) -> AuthResult:
    return AuthResult(success=tuple(given) == (b"me@home", b"p:ss/word"), handled=False)


def starttls_server(tls) -> Mailbox:
    return Mailbox(
        tls_context=tls, require_starttls=True, auth_required=True, authenticator=check_log_in
    )


@pytest.mark.parametrize("scheme", ["smtp", "smtp+starttls"])
def test_mail_goes_by_starttls_with_a_log_in(office, tls, scheme):
    with starttls_server(tls) as server:
        office.configure(smtp_url=f"{scheme}://me%40home:p%3Ass%2Fword@127.0.0.1:{server.port}")

        assert office.send().state == "sent"
        assert len(server.messages) == 1


def test_mail_goes_by_implicit_tls_with_a_log_in(office, tls):
    with Mailbox(implicit_tls=tls, auth_require_tls=False, authenticator=check_log_in) as server:
        office.configure(smtp_url=f"smtps://me%40home:p%3Ass%2Fword@127.0.0.1:{server.port}")

        assert office.send().state == "sent"
        assert len(server.messages) == 1


def test_a_wrong_password_loses_no_mail(office, tls):
    with starttls_server(tls) as server:
        office.configure(smtp_url=f"smtp+starttls://me:wrong@127.0.0.1:{server.port}")
        message = office.send()

    assert message.state == "queued"
    assert "log-in" in message.reason


def test_an_untrusted_certificate_gets_no_mail(office, tls, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with Mailbox(tls_context=tls) as server:
        office.configure(smtp_url=f"smtp+starttls://127.0.0.1:{server.port}")

        assert "secure connection" in office.send().reason
        assert server.messages == []


def test_required_encryption_never_falls_back_to_plain(office):
    office.configure(smtp_url=office.mailbox.url.replace("smtp", "smtp+starttls"))

    assert "encrypted" in office.send().reason
    assert office.mailbox.messages == []


def test_a_password_for_another_machine_requires_encryption():
    assert MailServer.from_url("smtp://me:secret@mail.example.test:587").tls == "required"


@pytest.mark.parametrize("url", ["mail.example.test", "imap://me:secret@h", "smtp://me:secret@h:x"])
def test_a_malformed_url_is_explained_without_its_password(url):
    with pytest.raises(ValueError, match="must look like") as caught:
        MailServer.from_url(url)

    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("brk", ["\n", "\r\n", "\x85", "\u2028", "=?utf-8?q?=0A?="])
def test_a_line_break_in_a_name_or_subject_reaches_no_header(office, brk):
    text = f"Hi{brk}Bcc: eve@example.test"
    office.send(to=replace(office.ben, name=text), subject=text)

    [mail] = office.mailbox.messages
    assert mail.to == "ben@example.test"
    assert mail.raw["Bcc"] is None
    assert len(mail.raw["To"].addresses) == 1
    assert len(mail.subject.splitlines()) == 1


@pytest.mark.parametrize("email", [None, "nobody", "a@example.test\nBcc: b@example.test"])
def test_an_unusable_address_fails_with_a_reason(office, email):
    message = office.send(to=replace(office.ben, email=email))

    assert message.state == "failed"
    assert "address" in message.reason


def test_a_subject_of_any_length_arrives_unchanged(office):
    subjects = [("word " * 40)[:length] + end for length in range(62, 82, 3) for end in (".", "é")]
    for subject in subjects:
        office.post(subject=subject)
    office.run()

    assert [mail.subject for mail in office.mailbox.messages] == subjects


def test_addresses_and_names_in_any_script_arrive(office):
    office.send(to=replace(office.ben, name="王芳", email="王芳@example.test"))

    assert [mail.to for mail in office.mailbox.messages] == ["王芳@example.test"]


@pytest.mark.parametrize(
    ("typed", "sent_to"),
    [
        ("jorg@müller.test", "jorg@xn--mller-kva.test"),
        ("jorg@mu\u0308ller.test", "jorg@xn--mller-kva.test"),
        ("jorg@straße.test", "jorg@xn--strae-oqa.test"),
        ("aoife.o’shea@example.test", "aoife.o'shea@example.test"),
    ],
)
def test_an_address_as_a_phone_types_it_needs_no_special_server(office, typed, sent_to):
    with Mailbox(enable_SMTPUTF8=False) as server:
        office.configure(smtp_url=server.url, mail_from="Zoë <relay@café.test>")
        office.send(to=replace(office.ben, email=typed))

    [mail] = server.messages
    assert mail.to == mail.raw["To"].addresses[0].addr_spec == sent_to
    assert mail.raw["From"] == "Zoë <relay@xn--caf-dma.test>"


@pytest.mark.parametrize(
    ("command", "reply", "cause"),
    [
        ("RCPT", "553 5.7.1 <a@b.test>: Sender address rejected: not owned by user a", "sender"),
        ("RCPT", "550 Sender verify failed", "sender"),
        ("RCPT", "550 relay not permitted", "relaying"),
        ("RCPT", "553 sorry, that domain isn't in my list of allowed rcpthosts", "relaying"),
        ("RCPT", "554 5.7.1 Service unavailable; Client host [192.0.2.1] blocked", "client"),
        ("RCPT", "530 5.7.0 Authentication Required", "log_in"),
        ("RCPT", "550 5.7.1 Not today", "unclear"),
        ("RCPT", "550 5.1.1 <sender@relay.test> is not here", "recipient"),
        ("RCPT", "550 Requested action not taken: mailbox unavailable", "recipient"),
        ("RCPT", "452 4.2.2 Mailbox full", "busy"),
        ("MAIL", "550 No such user", "sender"),
        ("DATA", "554 Message rejected: Email address is not verified", "sender"),
        ("DATA", "554 5.2.252 SendAsDenied", "sender"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "unclear"),
        ("DATA", "552 5.3.4 Message too big", "content"),
    ],
)
def test_a_refusal_is_put_down_to_its_cause(command, reply, cause):
    assert SmtpRefusal(command, int(reply[:3]), reply[4:]).cause == cause


def test_a_refused_sender_loses_no_mail_and_names_the_setting(office):
    office.mailbox.refusals["ben@example.test"] = "553 5.7.1 Sender address rejected"
    message = office.send(alert=True)
    assert message.reason == "the mail server refused this service's sender address (code 553)"
    assert "FAMILY_RELAY_MAIL_FROM" in obstacle(office.settings, "ben@example.test").fix

    office.mailbox.refusals.clear()
    assert obstacle(office.settings, "ben@example.test") is None
    office.retry()

    assert len(office.mailbox.messages) == 1

import socket
import ssl
from datetime import timedelta
from ipaddress import ip_address

import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from flask import Flask
from pydantic import SecretStr
from sqlalchemy import select, text

from mcp_bridge.cli import main
from mcp_bridge.common.bundled import bundled
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.demo.mailbox import Mailbox
from mcp_bridge.household.models import Member
from mcp_bridge.operations.deploy import doctor, package, spelling
from mcp_bridge.storage.jobs import uptime
from tests.support.loopback import serving


def settings(**values) -> Settings:
    return Settings(_env_file=None, **values)


@pytest.fixture
def stopped():
    """An address where nothing listens. The port is held, so that no other test takes it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_a_running_installation_has_no_problem(relay):
    found = {each.check: each.level for each in doctor.examine(relay.services.settings)}
    assert found == {
        "Address": "ok",
        "HTTPS": "note",
        "SMTP": "ok",
        "Database": "ok",
        "Jobs loop": "ok",
        "Backups": "note",
        "Skill package": "note",
    }


def test_an_empty_folder_gets_a_fix_for_each_problem_and_stays_empty(
    tmp_path, monkeypatch, stopped
):
    monkeypatch.chdir(tmp_path)
    env = {"FAMILY_RELAY_URL": stopped, "FAMILY_RELAY_DATA": "data", "FAMILY_RELAY_SMTP_URL": ""}
    result = CliRunner(env=env).invoke(main, ["doctor"])
    assert result.exit_code == 0
    assert (result.output.count("problem "), result.output.count("Fix: ")) == (4, 7)
    assert CliRunner(env=env).invoke(main, ["doctor", "--strict"]).exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_another_server_at_our_address_is_noticed():
    with serving(Flask(__name__)) as url:
        assert "answered 404" in doctor.check_address(url).found


def test_plain_http_beyond_this_machine_is_a_problem():
    assert doctor.check_https("http://relay.example.test").level == "problem"


@pytest.mark.parametrize(
    ("trusted", "days", "found"),
    [(False, 90, "No trusted"), (True, -1, "expired"), (True, 3, "ends on"), (True, 90, "443")],
)
def test_a_certificate_is_really_checked(tmp_path, monkeypatch, trusted, days, found):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    period = (real_now() - timedelta(days=9), real_now() + timedelta(days=days))
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *period)
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    path.write_bytes(
        certificate.add_extension(loopback, False).sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
    with serving(Flask(__name__), tls) as url:
        assert found in doctor.check_https(url).found


@pytest.mark.parametrize("scheme", ["smtp", "gopher"])
def test_a_mail_server_that_fails_is_named_and_its_password_is_not(stopped, scheme):
    finding = doctor.check_smtp(
        settings(smtp_url=stopped.replace("http://", f"{scheme}://me:hunter2@"))
    )
    assert finding.level == "problem"
    assert "hunter2" not in finding.found + finding.fix


@pytest.mark.parametrize(
    ("reply", "setting"),
    [
        ("553 5.7.1 Sender address rejected: not owned by user", "FAMILY_RELAY_MAIL_FROM"),
        ("554 5.7.1 Client host rejected: Access denied", "FAMILY_RELAY_SMTP_URL"),
        ("554 5.7.1 Relay access denied", "FAMILY_RELAY_SMTP_URL"),
    ],
)
def test_a_refusal_of_our_mail_to_a_member_is_found_with_nothing_sent(services, reply, setting):
    with services.db.read() as session, Mailbox() as mailbox:
        mailbox.refusals = dict.fromkeys(session.scalars(select(Member.email)), reply)
        chosen = services.settings.model_copy(update={"smtp_url": SecretStr(mailbox.url)})
        finding = doctor.check_smtp(chosen, doctor.choose_test_recipient(chosen))
        assert (finding.level, setting in finding.fix, mailbox.messages) == ("problem", True, [])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("FAMILY_RELAY_MAILFROM=hunter2", "Did you mean FAMILY_RELAY_MAIL_FROM?"),
        ("export familyrelay_smtp_url=hunter2", "Did you mean FAMILY_RELAY_SMTP_URL?"),
        ("FAMILY_REALY_SKILL_ID=hunter2", "Did you mean FAMILY_RELAY_SKILL_ID?"),
        ("MAIL_FROM=hunter2", "Did you mean FAMILY_RELAY_MAIL_FROM?"),
        ("FAMILY_RELAY_COLOUR=hunter2", "FAMILY_RELAY_COLOUR is not a setting"),
        ('FAMILY_RELAY_MODEL_KEY="hunter2', "Line 4 of .env cannot be read"),
        ("hunter2", "Line 4 of .env cannot be read"),
        ("FAMILY_RELAY_MODEL=hunter2", "FAMILY_RELAY_MODEL is in .env more than once"),
    ],
)
def test_a_setting_that_has_no_effect_is_named(tmp_path, monkeypatch, line, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"FAMILY_RELAY_MODEL=a\nOTHER_PROGRAM=b\n\n{line}\n")
    [finding] = spelling.ignored_settings()
    assert said in f"{finding.found} {finding.fix}"
    assert "hunter2" not in finding.found.lower()


def test_a_mistyped_variable_is_named_too(tmp_path, monkeypatch, stopped):
    monkeypatch.chdir(tmp_path)
    env = {"FAMILY_RELAY_URL": stopped, "FAMILY_RELAY_MAILFROM": "a@example.test"}
    assert "FAMILY_RELAY_MAILFROM is not" in CliRunner(env=env).invoke(main, ["doctor"]).output


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "relay.sqlite3").write_text("not a database" * 100)
    assert "not a database" in doctor.check_database(settings(data=tmp_path))[0].found


def test_a_stalled_loop_and_a_newer_database_are_problems(services, monkeypatch):
    monkeypatch.setattr(uptime, "STALLED_AFTER", timedelta(0))
    assert [each.level for each in doctor.check_database(services.settings)] == ["ok", "problem"]
    with services.db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = 'later'"))
    assert "newer release" in doctor.check_database(services.settings)[0].found


def test_the_skill_needs_this_servers_address_and_an_id():
    folder = bundled("skill_package")
    url = package.server_address(folder)
    assert (
        "skill configure" in doctor.check_skill_package(settings(url="https://a.test"), folder).fix
    )
    assert "SKILL_ID" in doctor.check_skill_package(settings(url=url), folder).fix
    assert doctor.check_skill_package(settings(url=url, skill_id="ours"), folder).level == "ok"


def test_a_missing_or_wrong_key_is_a_problem_and_none_is_made(services, tmp_path):
    elsewhere = {"data": tmp_path / "wrong", "database_url": services.settings.database}
    missing = doctor.check_database(settings(**elsewhere))[0]
    wrong = doctor.check_database(settings(**elsewhere, secret_key="x" * 40))[0]
    right = doctor.check_database(settings(**elsewhere, secret_key=services.key.secret))[0]
    assert [missing.level, wrong.level, right.level] == ["problem", "problem", "ok"]
    assert str(tmp_path / "wrong" / "installation.key") in missing.found
    assert "different key" in wrong.fix
    assert not (tmp_path / "wrong").exists()

"""`family-relay setup`: its questions, its failures and its reruns."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from mcp_bridge.alexa.simulator.reply import EchoReply
from mcp_bridge.alexa.simulator.signing import SKILL_ID
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels.email import MailServer
from mcp_bridge.household import beta_warnings
from mcp_bridge.operations.deploy.setup import service
from tests.support import amazon
from tests.support.databases import free_port
from tests.support.oauth import ALEXA_REDIRECT, OAuthClient
from tests.support.pages import HttpBrowser
from tests.support.quick_ask import QuickAsk

NO_SERVER = ("--no-service", "--no-address-check")
ELSEWHERE = "https://moved.example.test"
SYSTEMD_ANALYZE = shutil.which("systemd-analyze")


def alexa(machine):
    """Amazon's OAuth client, with the secret that it holds now."""
    held = machine.amazon.account_linking["accountLinkingRequest"]
    local = f"http://localhost:{machine.port}"
    machine.relay.url = local
    return OAuthClient(machine.relay, held["clientId"], held["clientSecret"], ALEXA_REDIRECT)


def link_an_echo(machine):
    page = HttpBrowser(machine.url)
    machine.cleanup.callback(page.close)
    page.session.verify, page.session.headers["Referer"] = os.environ["SSL_CERT_FILE"], machine.url
    form = page.get(machine.mailbox.wait_for(machine.email, "/set-up/").links[0])
    home = {"household": "Home", "name": "Adaeze", "time_zone": "UTC", "email": machine.email}
    form.press(form.element.select("main form button")[-1].get_text().strip(), **home)
    return alexa(machine).link(page)


def still_linked(machine, tokens):
    return "access_token" in alexa(machine).refresh(tokens)


def test_it_prints_no_secret_and_ends_with_the_emergency_contact(machine):
    done = machine.set_up(FAMILY_RELAY_SECRET_KEY="k" * 40)
    link = machine.mailbox.wait_for(machine.email, "/set-up/").links[0]
    secret = machine.amazon.account_linking["accountLinkingRequest"]["clientSecret"]
    for private in (link.rpartition("/")[2], secret, "k" * 40):
        assert private not in done.output + " ".join(machine.commands)
    assert "choose an emergency contact" in done.output.split("\n\n")[-1]
    assert Path(".env").stat().st_mode & 0o077 == 0
    assert not Path(".ask/account-linking.json").exists()
    # The service has no shell, and was restarted once there was a skill.
    assert machine.relay.settings.secret_key.get_secret_value() == "k" * 40
    assert machine.relay.settings.skill_id == SKILL_ID
    assert "loginctl --no-ask-password enable-linger" in " ".join(machine.commands)


def test_a_rerun_needs_no_flag_sends_nothing_and_keeps_the_echo_linked(machine):
    machine.set_up()
    tokens = link_an_echo(machine)
    machine.relay.settle()
    mails, machine.amazon.calls = len(machine.mailbox.messages), []
    machine.amazon.endpoint = lambda text, locale: EchoReply("", response={"response": {}})
    again = machine.run("setup")
    assert "Amazon opened the skill" in again.text
    assert "An Echo is linked" in again.text
    assert "Still to do" not in again.text
    assert len(machine.mailbox.messages) == mails
    assert not {"create-upload-url", "update-account-linking-info"} & set(machine.amazon.calls)
    assert still_linked(machine, tokens)


@pytest.mark.parametrize("trouble", ["refused", "answer lost"])
def test_a_move_that_fails_at_linking_is_finished_with_the_echo_still_linked(machine, trouble):
    machine.set_up()
    tokens = link_an_echo(machine)
    machine.publish(ELSEWHERE, machine.port)
    if trouble == "refused":
        machine.amazon.refusals["update-account-linking-info"] = 400
    else:
        machine.amazon.lost_answers.add("update-account-linking-info")
    assert machine.run("setup", "--url", ELSEWHERE).exit_code == 1
    assert trouble != "refused" or still_linked(machine, tokens)

    machine.amazon.refusals, machine.amazon.lost_answers = {}, set()
    assert machine.run("setup").exit_code == 0
    assert ELSEWHERE in machine.amazon.account_linking["accountLinkingRequest"]["accessTokenUrl"]
    assert still_linked(machine, tokens)


def test_a_restore_that_brings_back_an_older_secret_is_put_right(machine):
    machine.set_up(*NO_SERVER)
    machine.run("oauth-client", "alexa")  # As in a backup from before the last secret was sent.
    machine.run("setup")
    machine.systemctl("restart")
    assert alexa(machine).refresh({"refresh_token": "unknown"})["error"] == "invalid_grant"


def test_a_slip_on_a_rerun_undoes_nothing_that_worked(machine):
    machine.set_up()
    before = Path(".env").read_text()
    machine.publish(ELSEWHERE, free_port())
    for flag, value, why in [
        ("--url", ELSEWHERE, "stays where it is"),
        ("--url", "unknown.example.test", "No trusted connection"),
        ("--url", "http://okafors.example.test", "only https"),
        ("--url", "https://okafors.example.test/relay", "no path"),
        ("--smtp-url", f"smtp://me:hunter2@127.0.0.1:{free_port()}", "could not be used"),
        ("--mail-from", "nobody", "FAMILY_RELAY_MAIL_FROM"),
        ("--email", "nobody", "not an email address"),
        ("--skill-id", "amzn1.ask.skill.other", "has no skill"),
    ]:
        failed = machine.run("setup", flag, value)
        assert (failed.exit_code, why in failed.text, "Fix:" in failed.text) == (1, True, True), (
            failed.text
        )
        assert "hunter2" not in failed.output
        assert Path(".env").read_text() == before


def test_a_first_build_that_fails_says_why_and_leaves_one_skill(machine):
    machine.amazon.build_error = "A sample has a digit."
    failed = machine.set_up(*NO_SERVER)
    assert (failed.exit_code, "A sample has a digit." in failed.text) == (1, True)
    machine.amazon.build_error = None
    assert machine.run("setup", "--url", ELSEWHERE).exit_code == 0
    assert list(machine.amazon.skills) == [SKILL_ID] == [Settings().skill_id]


def test_a_deploy_whose_answer_was_lost_makes_no_second_skill(machine):
    machine.amazon.lost_answers.add("create-skill-package")
    assert machine.set_up(*NO_SERVER).exit_code == 1
    assert machine.run("setup", "--new-skill").exit_code == 0
    assert list(machine.amazon.skills) == [SKILL_ID]


def test_a_skill_for_another_address_is_neither_taken_nor_doubled_unasked(machine, tmp_path):
    machine.set_up(*NO_SERVER)
    (tmp_path / "second").mkdir()
    os.chdir(tmp_path / "second")
    assert f"--skill-id {SKILL_ID}" in machine.set_up(*NO_SERVER, "--url", ELSEWHERE).text
    assert machine.run("setup", "--skill-id", SKILL_ID).exit_code == 0
    assert machine.amazon.manifest["manifest"]["events"]["endpoint"]["uri"] == f"{ELSEWHERE}/alexa"


def test_a_deleted_skill_is_made_again_only_when_asked(machine):
    machine.set_up(*NO_SERVER)
    machine.amazon.skills.clear()
    assert "--new-skill" in machine.run("setup").text
    assert machine.run("setup", "--new-skill").exit_code == 0
    assert [Settings().skill_id] == list(machine.amazon.skills) != [SKILL_ID]
    assert machine.amazon.account_linking


def test_an_installation_made_by_hand_keeps_its_skill_its_secret_and_its_lambda(machine):
    shutil.copytree(amazon.CHECKOUT / "skill_package", "skill_package")
    shutil.copy(amazon.CHECKOUT / "ask-resources.json", ".")
    typed = f"# Ours\nFAMILY_RELAY_URL={machine.url}\nFAMILY_RELAY_SMTP_URL={machine.mailbox.url}\n"
    Path(".env").write_text(typed)
    machine.systemctl("restart")
    ask = QuickAsk(machine.app)
    machine.run("skill", "configure", "--lambda", FAMILY_RELAY_ALEXA_REGION="EU")
    ask("deploy", "--profile", "default")
    machine.run("skill", "link")
    options = (f"--skill-id={SKILL_ID}", "--account-linking-request=file:.ask/account-linking.json")
    ask("smapi", "update-account-linking-info", *options, "--profile", "default")
    Path(".ask/account-linking.json").unlink()
    linking = machine.amazon.account_linking
    machine.run("skill", "beta", "mum@example.test", FAMILY_RELAY_SKILL_ID=SKILL_ID)
    machine.amazon.skill.beta.ends += beta_warnings.NOTICE  # Renewed in Amazon's console.

    done = machine.run("setup", "--email", machine.email, "--no-service")
    assert "Restart the server" in done.text
    assert machine.amazon.account_linking is linking
    assert "eu-west-1" in Path("ask-resources.json").read_text()
    assert Path(".env").read_text().startswith("# Ours\n")
    with machine.relay.services.db.read() as session:
        assert beta_warnings.expected_end(session).date() == machine.amazon.skill.beta.ends.date()


def test_an_upgrade_sends_the_new_releases_model(machine):
    machine.set_up(*NO_SERVER)
    model = Path("skill_package/interactionModels/custom/en-GB.json")
    current = model.read_bytes()
    model.write_text(json.dumps(json.loads(current)))
    QuickAsk(machine.app)("deploy", "--profile", "default")
    machine.run("setup")
    assert machine.amazon.package["interactionModels/custom/en-GB.json"] == current


def test_the_questions_give_a_home_with_no_domain_an_address(machine):
    name = "kitchen.tail1234.ts.example.test"
    status = json.dumps({"BackendState": "Running", "Self": {"DNSName": f"{name}."}})
    machine.imitate("tailscale", lambda *arguments: (0, status, ""))
    machine.publish(f"https://{name}", machine.port)
    typed = [
        "",
        f" {machine.email.upper()} ",
        f"127.0.0.1:{machine.mailbox.port}",
        "",
        "",
        "y",
        "n",
    ]
    done = machine.run("setup", "--input", "--port", str(machine.port), typed="\n".join(typed))
    assert done.exit_code == 0, done.output
    assert f"tailscale funnel --bg {machine.port}" in machine.commands
    assert f"Family Relay answers at https://{name}." in done.text
    assert "has not seen it yet" in done.text
    assert machine.mailbox.to(machine.email)[0].raw["From"] == f"Family Relay <{machine.email}>"


@pytest.mark.parametrize("mount", ["/", "/photos", None])
def test_a_funnel_is_not_opened_onto_anything_else(machine, mount):
    name = "kitchen.tail1234.ts.example.test"
    status = {"BackendState": "Running", "Self": {"DNSName": f"{name}."}}
    served = {"Web": {f"{name}:443": {"Handlers": {mount: {"Proxy": "http://127.0.0.1:2283"}}}}}
    answers = {"status": status, "serve": served if mount else {}}
    machine.imitate("tailscale", lambda verb, *_: (0, json.dumps(answers.get(verb)), ""))

    with socket.create_server(("127.0.0.1", 0 if mount else machine.port)):
        stopped = machine.run("setup", "--tailscale", "--port", str(machine.port))

    assert not any("funnel --bg" in command for command in machine.commands)
    assert ("already serves" if mount else "Another program is using port") in stopped.text


def test_a_typed_password_is_hidden_and_kept_whatever_it_holds(machine, mocker):
    password = "p@ss/w${x}#'\\: "
    opened = mocker.patch("smtplib.SMTP.login")
    typed = [
        machine.url,
        machine.email,
        "127.0.0.1",
        str(machine.mailbox.port),
        "me@a.test",
        password,
    ]
    done = machine.run("setup", "--input", *NO_SERVER, typed="\n".join([*typed, "", ""]))
    assert password not in done.output
    opened.assert_called_with("me@a.test", password)
    assert MailServer.from_url(Settings().smtp_url.get_secret_value()).password == password
    assert Settings().mail_from == "me@a.test"


def test_with_nobody_to_ask_each_missing_thing_is_named_in_turn(bare_machine):
    machine = bare_machine
    assert "--url or --tailscale" in machine.run("setup").text
    assert "tailscale.com/download" in machine.run("setup", "--tailscale").text
    assert "--email" in machine.run("setup", "--url", "OKAFORS.example.test/").text
    assert "--smtp-url" in machine.run("setup", "--email", machine.email).text
    assert "--no-service" in machine.set_up().text
    assert "Node.js" in machine.run("setup", "--no-service").text
    machine.imitate("ask", QuickAsk(machine.app))
    assert "configure --profile work" in machine.run("setup", "--profile", "work").text
    done = machine.run("setup", "--profile", "default")
    assert f"Start `family-relay serve --port {machine.port}`" in done.text


def test_at_a_terminal_with_no_screen_it_runs_amazons_sign_in_itself(machine):
    config, ask = Path.home() / ".ask" / "cli_config", QuickAsk(machine.app)
    signed_in = config.rename(config.with_suffix(".later"))

    def asking(*arguments):
        if arguments[0] != "configure":
            return ask(*arguments)
        signed_in.rename(config)
        return 0, "", ""

    machine.imitate("ask", asking)
    machine.patch.delenv("DISPLAY", raising=False)
    machine.patch.setattr(sys, "platform", "linux")
    assert machine.set_up("--input", "--mail-from", machine.email, *NO_SERVER).exit_code == 0
    assert "ask configure --profile default --no-browser" in machine.commands


def test_a_refused_sender_stops_it_before_anything_is_saved(machine):
    machine.mailbox.refusals[machine.email] = "553 5.7.1 Sender address rejected"
    assert "FAMILY_RELAY_MAIL_FROM" in machine.set_up().text
    assert Settings().smtp_url is None


def test_a_port_in_use_and_a_service_that_would_not_outlast_a_log_out_are_named(machine):
    with socket.create_server(("127.0.0.1", machine.port)):
        assert f"using port {machine.port}" in machine.set_up().text
    machine.imitate("loginctl", lambda *arguments: (1, "", "Access denied"))
    assert "sudo loginctl enable-linger" in machine.run("setup").text


@pytest.mark.parametrize(("user_id", "target"), [(0, "multi-user"), (1000, "default")])
def test_systemd_takes_the_unit_whatever_the_folder_is_called(tmp_path, mocker, user_id, target):
    if not SYSTEMD_ANALYZE:
        pytest.skip("systemd-analyze is not installed")
    mocker.patch("os.geteuid", return_value=user_id)
    (folder := tmp_path / "Mum's 100% relay").mkdir()
    (python := tmp_path / "100% python").symlink_to(sys.executable)
    (unit := tmp_path / service.UNIT).write_text(service.unit_text(folder, str(python), 8000))
    checked = subprocess.run([SYSTEMD_ANALYZE, "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, service.UNIT in checked.stderr) == (0, False), checked.stderr
    assert f"WantedBy={target}.target" in unit.read_text()

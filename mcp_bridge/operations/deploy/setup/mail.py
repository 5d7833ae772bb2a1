"""Sets up the mail server and the sender, and sends the operator a test message."""

from urllib.parse import quote

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels import ChannelError, Letter, email
from mcp_bridge.household import addresses
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.setup.run import SetupRun
from mcp_bridge.storage import new_id

_FLAGS = "The flags for these are --smtp-url, --mail-from and --email."
_TEST = (
    "This is the test message from Family Relay's set-up. If it is in your junk folder, mark it "
    "as not junk: requests and alerts will come the same way."
)


def connect(run: SetupRun) -> None:
    saved = run.settings.smtp_url.get_secret_value() if run.settings.smtp_url else None
    to = _ask_for_own_address(run)
    smtp_url = run.flags.smtp_url or saved or _ask_for_server(run)
    sender = run.flags.mail_from or run.settings.mail_from
    if not sender and smtp_url != saved:
        sender = _choose_sender(run, smtp_url, to)
    chosen = {"smtp_url": smtp_url} | ({"mail_from": sender} if sender else {})

    trial = run.settings_with(**chosen)
    if obstacle := email.obstacle(trial, to):
        raise Stuck(obstacle.problem, f"{obstacle.fix} {_FLAGS}")
    if (smtp_url, sender, to) == (saved, run.settings.mail_from, run.answers.email):
        run.say("The mail server still takes our mail.")
        return
    send(trial, to, "Family Relay can send mail", _TEST)
    run.answers.email = to
    run.save(**chosen)
    run.say(f"The mail server took a test message for {to}. Check that it arrives.")


def send(settings: Settings, to: str, subject: str, body: str, link: str | None = None) -> None:
    """Send a message without queueing it, so that the operator sees any refusal."""
    assert settings.smtp_url
    server = email.MailServer.from_url(settings.smtp_url.get_secret_value())
    letter = Letter(new_id("setup"), "", subject, body, link)
    try:
        email.Email(server, email.sender(settings), to).send(letter)
    except ChannelError as error:
        fix = f"Check that the mail server lets you send as {email.sender(settings).addr_spec}."
        raise Stuck(f"The message was not sent: {error.reason}.", f"{fix} {_FLAGS}") from None


def _ask_for_own_address(run: SetupRun) -> str:
    known = run.flags.email or run.answers.email
    try:
        return addresses.checked(known or run.ask("What is your own email address", "--email"))
    except Refusal as refusal:
        raise Stuck("That is not an email address.", refusal.sentence) from None


def _ask_for_server(run: SetupRun) -> str:
    """Return an SMTP URL, asking for each part so that nobody has to percent-encode a password."""
    server = run.ask("Which server sends your mail, such as smtp.example.org", "--smtp-url")
    if "://" in server:
        return server
    host, _, port = server.partition(":")
    port = port or run.ask("On which port", "--smtp-url", default="587")
    user = run.ask("With which user name, if any", "--smtp-url", default="")
    log_in = ""
    if user:
        password = run.ask("With which password (it is not shown)", "--smtp-url", secret=True)
        log_in = f"{quote(user, safe='')}:{quote(password, safe='')}@"
    # With a log-in, `smtp` insists on STARTTLS.
    return f"{'smtps' if port == '465' else 'smtp'}://{log_in}{host}:{port}"


def _choose_sender(run: SetupRun, smtp_url: str, operator: str) -> str:
    """Return the sender. The default is the SMTP user, as most servers allow no other."""
    try:
        user = email.MailServer.from_url(smtp_url).user or ""
    except ValueError as error:
        raise Stuck(f"{error}.", _FLAGS) from None
    likely = user if "@" in user else operator
    if not run.interactive:
        return likely
    return run.ask("Which address should mail come from", "--mail-from", default=likely)

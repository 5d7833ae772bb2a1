import re

import pytest
from click.testing import CliRunner

from mcp_bridge.accounts.models import Device, Link
from mcp_bridge.cli import main
from mcp_bridge.companion.signed_in import local_path
from tests.support.family import mailed_link, sign_in_by_email, signed_in_as
from tests.support.oauth import mcp_status

SAM = "sam@example.test"


def test_an_emailed_link_signs_in_whatever_the_letter_case_and_returns_to_the_page(relay):
    sam = relay.browser()
    sam.get("/history").press("Email me", email="  Sam@EXAMPLE.test ")

    arrived = sam.get(mailed_link(relay, SAM)).press("Sign in")

    assert arrived.url == f"{relay.url}/history"
    assert "Sam signed in by an emailed link" in arrived.text


def test_a_mail_scanner_gains_nothing_and_spoils_nothing(relay):
    sam, scanner = relay.browser(), relay.browser()
    sam.get("/sign-in").press("Email me", email=SAM)
    link = mailed_link(relay, SAM)

    pressed = scanner.get(link).press("Sign in")
    scanner.get(link).press("Sign in", email="scanner@example.test")

    assert signed_in_as(scanner) is None
    assert SAM not in pressed.response.text
    sam.get(link).press("Sign in")
    assert signed_in_as(sam) == "Sam"


def test_a_link_works_in_another_browser_for_someone_who_types_its_address(relay):
    relay.browser().get("/sign-in").press("Email me", email=SAM)
    phone = relay.browser()

    phone.get(mailed_link(relay, SAM)).press("Sign in", email=SAM.upper())

    assert signed_in_as(phone) == "Sam"


def test_a_link_works_once(relay):
    link, first, second = relay.sign_in_link("Sam"), relay.browser(), relay.browser()
    opened_twice = first.get(link), second.get(link)

    answers = [page.press("Sign in") for page in opened_twice]

    assert (signed_in_as(first), signed_in_as(second)) == ("Sam", None)
    assert answers[1].status == 410
    assert "already been used" in answers[1].text


def test_expired_and_unknown_links_say_which_they_are(relay, age):
    link = relay.sign_in_link("Sam")
    for_another_purpose = relay.browser().get(link.replace("/sign-in/", "/join/"))
    age(relay, Link.expires_at, minutes=31)

    assert "has expired" in relay.browser().get(link).text
    assert "incomplete" in relay.browser().get(link[:-3]).text
    assert for_another_purpose.status == 404


def test_asking_for_a_link_does_not_say_who_is_a_member(relay):
    def answer(address):
        page = relay.browser().get("/sign-in").press("Email me", email=address)
        return page.status, page.text.replace(address, "")

    assert answer(SAM) == answer("nobody@example.test")
    relay.settle()
    assert len(relay.mailbox.messages) == 1


def test_a_mistyped_address_is_kept_with_what_to_fix(relay):
    page = relay.browser().get("/sign-in").press("Email me", email="sam@example")

    assert "in the form name@example.com" in page.text
    assert page.element.find(id="email")["value"] == "sam@example"


def test_a_flood_of_requests_is_refused_and_leaves_a_working_link(relay):
    form = relay.browser().get("/sign-in")
    answers = [form.press("Email me", email=SAM) for _ in range(21)]

    assert len(relay.mail("Sam")) == 5
    assert "try again in 15 minutes" in answers[5].text
    assert answers[20].status == 429
    sam = relay.browser()
    sam.get(mailed_link(relay, SAM)).press("Sign in", email=SAM)
    assert signed_in_as(sam) == "Sam"


def test_an_operators_sign_in_is_shown_to_the_member_until_they_have_seen_it(relay):
    sam, operator = sign_in_by_email(relay, SAM), relay.page("Sam")
    operator.submit("/account/operator-seen")

    assert "Someone signed in as you through the operator’s link" in sam.get("/").text
    sam.get("/").press("I have seen this")
    assert "Someone signed in" not in sam.get("/").text
    assert "Sam signed in through the operator's link" in sam.get("/history").text
    assert "Sam signed in" not in relay.page("Priya").get("/history").text


def test_a_revoked_device_is_signed_out_at_once(relay):
    lost, kept = sign_in_by_email(relay, SAM), sign_in_by_email(relay, SAM)
    action = kept.get("/account").element.select_one("#devices form")["action"]

    relay.page("Priya").submit(action)
    assert signed_in_as(lost) == "Sam"
    kept.submit(action)
    assert (signed_in_as(lost), signed_in_as(kept)) == (None, "Sam")


def test_a_copied_cookie_is_worthless_after_signing_out(relay):
    sam, copy = sign_in_by_email(relay, SAM), relay.browser()
    copy.session.cookies.update(sam.session.cookies)
    assert signed_in_as(copy) == "Sam"

    sam.get("/").press("Sign out")

    assert signed_in_as(copy) is None


def test_a_device_lasts_while_it_is_used_and_lapses_when_it_is_not(relay, age):
    sam = sign_in_by_email(relay, SAM)
    for days, expected in ((89, "Sam"), (89, "Sam"), (91, None)):
        age(relay, Device.expires_at, days=days)
        age(relay, Device.last_seen_at, days=days)
        assert signed_in_as(sam) == expected


def test_cookies_mean_nothing_to_mcp_and_tokens_nothing_to_the_page(relay):
    cookies, token = relay.page("Sam").session.cookies, relay.token("Sam")
    header = "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)

    assert mcp_status(relay, None, Cookie=header) == 401
    assert mcp_status(relay, cookies["relay-device"]) == 401
    for headers in ({"Authorization": f"Bearer {token}"}, {"Cookie": f"relay-device={token}"}):
        assert "/sign-in" in relay.browser().get("/approvals", headers=headers).url


def test_every_page_but_the_public_ones_needs_a_sign_in(relay):
    app, stranger = relay.application.companion, relay.browser()
    private = [
        re.sub(r"<[^>]+>", "1", rule.rule)
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and rule.endpoint != "static" and "<any" not in rule.rule
        if not getattr(app.view_functions[rule.endpoint], "is_public", False)
    ]

    answers = {path: stranger.get(path, allow_redirects=False).status for path in private}

    assert {"/account", "/approvals", "/history", "/people"} <= set(answers)
    assert set(answers.values()) == {303}


@pytest.mark.parametrize(
    "path", ["//evil.example", "https://evil.example", "/\\evil.example", "/\t/evil.example", ""]
)
def test_next_leads_nowhere_else(path):
    assert local_path(path) is None


def test_the_operators_commands_print_just_a_link_and_just_a_token(relay):
    def run(*arguments):
        return CliRunner().invoke(main, arguments, env=relay.environment)

    (link,) = run("sign-in-link", "sam").stdout.split()
    (token,) = run("token", SAM.upper()).stdout.split()
    browser = relay.browser()
    browser.get(link).press("Sign in")

    assert mcp_status(relay, token) == 200
    assert "Operator's token" in browser.get("/account").text
    assert "Nobody with an account is called 'Zed'" in run("token", "Zed").stderr

import pytest

from mcp_bridge.accounts import tokens
from mcp_bridge.accounts.models import Device
from mcp_bridge.coordinator import joining, signing_in
from tests.support import family
from tests.support.family import address, mailed_link, shown_link, signed_in_as
from tests.support.oauth import OAuthClient, mcp_status


@pytest.fixture
def relay(empty_relay):
    return empty_relay


@pytest.fixture
def dana(relay):
    return family.found(relay)


def test_the_first_run_makes_one_household_and_ends_in_a_test_message(relay):
    earlier, link = joining.first_run_link(relay.services), joining.first_run_link(relay.services)
    dana = relay.browser()
    checklist = dana.get(link).press(
        "Create",
        name="Dāna 李",
        email="Dana@Example.Test",
        household="M&S <3",
        time_zone="Europe/London",
        emergency_number="٩٩٩",
    )
    assert "M&S <3" in checklist.text
    assert "to call 999" in checklist.text
    assert relay.member("Dāna 李").email is None, "An address counts only once it is proven."

    dana.get(mailed_link(relay, address("Dana"))).press("Confirm").press("Send a test message")

    assert relay.mail("Dāna 李")[-1].subject == "Family Relay is working"
    assert "Send yourself a test message (done)" in dana.get("/welcome").text
    assert [relay.browser().get(each).status for each in (link, earlier)] == [410, 404]
    assert joining.first_run_link(relay.services) is None


def test_a_mistake_at_set_up_keeps_the_form_and_the_link(relay):
    good = {"name": "Dana", "email": address("Dana"), "household": "Us", "time_zone": "Asia/Tokyo"}
    form = relay.browser().get(joining.first_run_link(relay.services))
    for field, typed, advice in [
        ("name", " ", "name is empty"),
        ("household", "x" * 10_000, "Keep it to 60 characters"),
        ("email", "dana at example", "in the form name@example.com"),
        ("time_zone", "../etc/passwd", "not a time zone"),
        ("emergency_number", "ring Ben", "in digits"),
    ]:
        page = form.press("Create", **good | {field: typed})
        assert advice in page.element.find(id=f"{field}-error").get_text()
        assert page.element.find(id="household")["value"] in ("Us", typed)

    assert "Getting started" in form.press("Create", **good).text


def test_an_emailed_invitation_survives_a_scanner_and_proves_the_address(relay, dana):
    family.add(dana, "Ben", email="BEN@example.test")
    link, scanner, ben = mailed_link(relay, address("Ben")), relay.browser(), relay.browser()
    assert "Invitation sent" in dana.get("/people").text

    scanner.get(link).press("Join")
    assert (signed_in_as(scanner), relay.member("Ben").email) == (None, None)
    ben.get(link).press("Join", email=address("Ben"))

    assert (signed_in_as(ben), relay.member("Ben").email) == ("Ben", address("Ben"))


def test_a_link_or_qr_code_admits_someone_only_once_they_prove_an_address(relay, dana):
    link, tom = shown_link(family.add(dana, "Tom").press("Make a link")), relay.browser()

    tom.get(link).press("Email me", email="typo@example.test")
    tom.get(link).press("Email me", email=address("Tom"))
    assert signed_in_as(tom) is None
    assert relay.browser().get(mailed_link(relay, "typo@example.test")).status == 404
    tom.get(mailed_link(relay, address("Tom"))).press("Join")

    assert signed_in_as(tom) == "Tom"
    assert dana.get(link).status == 404


def test_a_family_can_join_a_server_with_no_email(start_relay):
    with start_relay(demo=False, smtp_url=None) as relay:
        dana, tom = relay.browser(), relay.browser()
        form = dana.get(joining.first_run_link(relay.services))
        checklist = form.press("Create", name="Dana", household="Us", time_zone="Europe/London")
        tom.get(shown_link(family.add(dana, "Tom").press("Make a link"))).press("Join")

        assert "cannot send email yet" in checklist.text
        assert signed_in_as(tom) == "Tom"


def test_a_cancelled_or_replaced_invitation_stops_working(relay, dana):
    ways = family.add(dana, "Tom")
    first, second = (shown_link(dana.get(ways.url).press("Make a link")) for _ in range(2))
    assert (dana.get(first).status, dana.get(second).status) == (404, 200)

    dana.get(ways.url).press("Cancel the invitation")

    assert dana.get(second).status == 404


def test_an_address_cannot_belong_to_two_members(relay, dana):
    assert "Dana already has that address" in family.add(dana, "Ben", email=address("Dana")).text

    link, ben = shown_link(family.add(dana, "Ben").press("Make a link")), relay.browser()
    ben.get(link).press("Email me", email=address("Dana"))
    page = ben.get(mailed_link(relay, address("Dana"))).press("Join")

    assert "already belongs to an account" in page.text
    assert relay.member("Ben").email is None


def test_an_organiser_has_no_way_in_once_a_member_has_any(relay, dana):
    def by_invitation(ways, name):
        ways.press("Send the invitation", email=address(name))
        relay.browser().get(mailed_link(relay, address(name))).press("Join", email=address(name))

    ways_in = {
        "Ben": by_invitation,
        "Ruth": lambda ways, _: relay.browser().get(shown_link(ways.press("Help"))).press("Start"),
        "Tom": lambda _, name: relay.page(name),
        "Grace": lambda _, name: signing_in.operator_token(relay.services, relay.member(name)),
    }
    danas_other = "dana+other@example.test"
    for name, come_in in ways_in.items():
        ways = family.add(dana, name)
        kept = shown_link(ways.press("Make a link"))
        come_in(ways, name)

        details = dana.get(f"/people/{relay.member(name).id}")
        details.press("Save", email=danas_other)

        assert relay.member(name).email != danas_other
        assert dana.get(kept).status == 404
        assert "has an account" in details.press("Save", role="child").text
        for button in ("Send the invitation", "Make a link", "Help them"):
            assert f"{name} has joined" in ways.press(button, email=danas_other).text
    relay.settle()
    assert relay.mailbox.to(danas_other) == []


def test_trying_out_an_invitation_does_not_make_its_sender_the_invitee(start_relay):
    with start_relay(demo=False, smtp_url=None) as relay:
        dana = relay.browser()
        dana.get(joining.first_run_link(relay.services)).press(
            "Create", name="Dana", household="Us", time_zone="Europe/London"
        )
        link = shown_link(family.add(dana, "Ben").press("Make a link"))

        assert "signed in as Dana" in dana.submit(link).text
        assert signed_in_as(dana) == "Dana"

        dana.get(link).press("Sign out").press("Join")  # A shared tablet, handed to Ben.
        assert "Ben joined, on Dana's invitation." in dana.get("/history").text


def test_an_organiser_cannot_take_a_members_name_from_them(relay, dana):
    ben = family.join(relay, dana, "Ben")
    family.add(dana, "Grase")
    bens, graces = (f"/people/{relay.member(name).id}" for name in ("Ben", "Grase"))

    assert "Only Ben can change their name" in dana.get(bens).press("Save", name="Old Ben").text
    assert "Saved" in dana.get(bens).press("Save", nicknames="Benji").text
    assert "Saved" in dana.get(graces).press("Save", name="Grace").text
    assert "Saved" in ben.get(bens).press("Save", name="Benjamin").text


def test_joining_in_a_removed_members_name_gives_nothing_of_theirs(relay, dana):
    ben, tom = family.join(relay, dana, "Ben"), family.join(relay, dana, "Tom")
    relay.call("Ben", "check_in", text="slept badly")
    note = relay.call("Tom", "propose_notify", recipients=["Ben"], text="a surprise party")
    request = relay.call("Tom", "create_handoff", title="a spare key", recipients=["Ben"])
    relay.refused("Tom", "send_notification", notification_id=note["id"])
    tom.press("Approve", "surprise party")
    relay.refused("Tom", "send_invitation", handoff_id=request["id"])
    tom.press("Approve", "spare key")
    assert "a spare key" in ben.get("/approvals").text

    dana.get(f"/people/{relay.member('Ben').id}/remove").press("Remove Ben")
    namesake = family.join(relay, dana, "Ben")

    assert namesake.get("/approvals").cards == []
    download = namesake.get("/account").press("Download").response.text
    for private in ("slept badly", "surprise party"):
        assert private not in download + namesake.get("/check-ins").text
    assert "new account, with nothing of the Ben who was removed" in tom.get("/history").text


def test_the_last_organiser_cannot_hand_over_to_someone_who_has_not_joined(relay, dana):
    own = f"/people/{relay.member('Dana').id}"
    family.add(dana, "Ben", role="organiser", email=address("Ben"))

    assert "someone who has joined" in dana.get(own).press("Save", role="member").text
    relay.browser().get(mailed_link(relay, address("Ben"))).press("Join", email=address("Ben"))
    assert "Saved" in dana.get(own).press("Save", role="member").text


def test_someone_who_was_helped_can_take_over_once_they_have_an_address(relay, dana):
    link = shown_link(family.add(dana, "Ruth", role="organiser").press("Help them"))
    dana.get(link).press("Start").press("Finish").press("Finish anyway")
    own = f"/people/{relay.member('Dana').id}"
    assert "someone who has joined" in dana.get(own).press("Save", role="member").text

    relay.page("Ruth").get("/account/address").press("Email me", email=address("Ruth"))
    relay.page("Ruth").get(mailed_link(relay, address("Ruth"))).press("Confirm")

    assert "Saved" in dana.get(own).press("Save", role="member").text


def test_a_helped_set_up_links_an_echo_and_reaches_nothing_private(relay, dana):
    link = shown_link(family.add(dana, "Ruth").press("Help them"))
    assert "Dana is helping Ruth" in dana.get(link).press("Start").text

    echo = OAuthClient.alexa(relay).link(dana)["access_token"]
    relay.attempt_with(echo, "check_in", text="slept badly")

    assert "slept badly" in relay.page("Ruth").get("/check-ins").text
    assert "slept badly" not in dana.get("/sharing").text
    assert dana.get(OAuthClient.public(relay).consent_path(), allow_redirects=False).status == 403
    for path in ("/check-ins", "/history", "/approvals", "/account", "/privacy-wall"):
        assert dana.get(path).status == 403, path
    for path in ("/account/export", "/account/address", "/passkeys/creation-options"):
        assert dana.submit(path, email="dana+ruth@example.test").status == 403, path

    dana.get("/").press("Finish")
    assert signed_in_as(dana) == "Dana"
    assert "Ruth was set up with Dana's help" in dana.get("/history").text
    assert mcp_status(relay, echo) == 200


def test_a_standing_approval_given_with_help_lets_the_echo_tell_the_family(relay, dana):
    dana.get(shown_link(family.add(dana, "Ruth").press("Help them"))).press("Start")
    echo = OAuthClient.alexa(relay).link(dana)["access_token"]
    assistant = tokens.verify(relay.services.db, echo).assistant_id
    choices = {"recipients": relay.member("Dana").id, "assistants": assistant}
    dana.get("/sharing/all_right").press("Read it over", **choices).press("Approve")
    dana.get("/").press("Finish")

    draft = relay.attempt_with(echo, "propose_notify", recipients=["Dana"], fixed="all_right")
    relay.attempt_with(echo, "send_notification", notification_id=draft.data["id"])

    assert "all right" in relay.mail("Dana")[-1].text
    assert "(With Dana's help.)" in relay.page("Ruth").get("/history").text


def test_a_helped_set_up_ends_by_itself_after_an_hour(relay, dana, age):
    dana.get(shown_link(family.add(dana, "Ruth").press("Help them"))).press("Start")
    form_for_ruth = dana.get("/sharing/time")

    age(relay, Device.expires_at, hours=1)

    assert "helped set-up is over" in form_for_ruth.press("Save").text
    assert signed_in_as(dana) == "Dana"


def test_a_new_address_counts_once_confirmed_and_the_old_one_is_told(relay, dana):
    relay.browser().get("/sign-in").press("Email me", email=address("Dana"))
    old_link = mailed_link(relay, address("Dana"))
    dana.get("/account/address").press("Email me", email="new@example.test")
    link, elsewhere = mailed_link(relay, "new@example.test"), relay.browser()

    elsewhere.get(link).press("Confirm")
    assert relay.member("Dana").email == address("Dana")
    elsewhere.get(link).press("Confirm", email="new@example.test")

    relay.settle()
    assert relay.member("Dana").email == "new@example.test"
    assert "has changed" in relay.mailbox.to(address("Dana"))[-1].subject
    assert relay.browser().get(old_link).status == 404
    assert signed_in_as(elsewhere) is None

"""Joining, leaving and losing a phone leave nobody stuck, and nothing ends unannounced."""

import pytest

from mcp_bridge.accounts import upkeep
from mcp_bridge.accounts.models import Link, Passkey
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import joining
from mcp_bridge.household import addresses
from tests.care.helpers import subjects
from tests.support import family, stories
from tests.support.family import address, mailed_link, shown_link, sign_in_by_email, signed_in_as


def details_of(browser, name):
    return browser.get(
        browser.get("/people").element.find(attrs={"aria-label": f"Change: {name}"})["href"]
    )


def test_the_remove_page_lists_all_that_someone_holds(relay):
    relay.call("Sam", "add_task", title="post the form", start="2027-03-08T16:00")
    relay.call("Sam", "add_task", title="renew the permit", start="2027-04-03T10:00")
    relay.skip(24 * 60)
    stories.submit(relay, stories.draft(relay))
    relay.page("Priya").press("Approve")

    page = relay.page("Priya").get(f"/people/{relay.member('Sam').id}/remove").text.lower()

    assert "post the form yesterday at 4:00 pm · not reported done" in page
    assert "renew the permit" in page
    assert f"requests that will get no answer {stories.PACKAGE}" in page


def test_the_limit_on_who_collects_a_child_never_lifts_by_itself(relay):
    priya, sam = relay.page("Priya"), relay.member("Sam")
    family.add(priya, "Leo", role="child", collectors=[sam.id])
    left_open = details_of(priya, "Leo")

    removal = priya.get(f"/people/{sam.id}/remove")
    assert "Sam is the only person who may collect Leo" in removal.text
    assert "Nobody may collect them" in removal.press("Remove Sam").text
    assert "Nobody may collect Leo now" in subjects(relay, "Priya")
    left_open.press("Save", nicknames="Lee")
    details_of(priya, "Leo").press("Save", nicknames="Lion")

    asking = {"title": "collect Leo", "recipients": ["Nora"]}
    assert "who may collect Leo has left" in relay.attempt("Priya", "create_handoff", **asking).text
    details_of(priya, "Leo").press("Save", anyone_collects="y")
    relay.call("Priya", "create_handoff", **asking)


def test_signing_a_lost_phone_out_offers_to_end_its_passkey_and_feed(relay):
    lost, laptop = (sign_in_by_email(relay, address("Sam")) for _ in range(2))
    feed = lost.get("/feed").press("Make my").element.find(id="address")["value"]
    with relay.services.db.write() as session:
        key = {"credential_id": "c", "public_key": "k", "sign_count": 0, "via_operator": False}
        sam = relay.member("Sam").id
        session.add(Passkey(id="key_1", member_id=sam, label="Pixel", created_at=real_now(), **key))

    offer = laptop.get("/account").press("Sign out")
    assert "The passkey “Pixel”" in offer.text
    assert "Tick what you want to end" in offer.press("End the ticked").text
    account = offer.press("End the ticked", end=["key_1", "feed"])

    assert "Pixel" not in account.text
    assert (signed_in_as(lost), lost.get(feed).status) == (None, 404)


def test_a_founder_who_signs_out_before_confirming_still_gets_a_link(empty_relay, age):
    dana = empty_relay.browser()
    details = {"name": "Dana", "household": "Us", "time_zone": "Europe/London"}
    checklist = dana.get(joining.set_up_link(empty_relay.services)).press(
        "Create", email=address("Dana"), **details
    )
    checklist.press("Sign out")
    empty_relay.settle()
    age(empty_relay, Link.expires_at, days=30)
    with empty_relay.services.db.write() as session:
        upkeep.prune(session, real_now())

    assert signed_in_as(sign_in_by_email(empty_relay, address("Dana"))) == "Dana"
    assert empty_relay.member("Dana").email == address("Dana")


def test_someone_invited_who_tries_to_sign_in_gets_their_invitation(relay):
    family.add(relay.page("Priya"), "Tom", email=address("Tom"))
    relay.settle()
    tom = relay.browser()

    tom.get("/sign-in").press("Email me", email=address("Tom"))
    tom.get(mailed_link(relay, address("Tom"))).press("Join")

    assert signed_in_as(tom) == "Tom"


def test_an_invitation_that_dies_is_reported_to_its_sender(relay, age):
    priya, ended = relay.page("Priya"), "{} has not joined, and needs a new invitation"
    details_of(priya, "Sam").press("Save", role="organiser")
    family.add(relay.page("Sam"), "Tom", email=address("Tom"))
    assert "Invite Tom again" in details_of(priya, "Sam").press("Save", role="member").text
    assert len(stories.subjects(relay, "Sam", ended.format("Tom"))) == 1  # With his new role.

    family.add(priya, "Una", email=address("Maya"))  # Maya is in another household.
    link = mailed_link(relay, address("Maya"))
    assert "already belongs" in relay.browser().get(link).press("Join", email=address("Maya")).text
    assert ended.format("Una") in subjects(relay, "Priya")

    family.add(priya, "Vic").press("Make a link")
    age(relay, Link.expires_at, days=7)
    relay.skip(7 * 24 * 60 + 1)
    assert ended.format("Vic") in subjects(relay, "Priya")


def test_a_flood_of_sign_in_links_for_one_address_locks_nobody_else_out(start_relay):
    with start_relay(messages_per_day=3) as relay:
        form = relay.browser().get("/sign-in")
        for _ in range(25):
            form.press("Email me", email=address("Sam"))

        assert signed_in_as(sign_in_by_email(relay, address("Nora"))) == "Nora"


def test_a_reload_or_second_press_leaves_a_shown_secret_working(relay):
    priya = relay.page("Priya")
    for form, label, field in (
        (priya.get("/feed"), "Make my", "address"),
        (family.add(priya, "Tom"), "Make a link", "link"),
        (family.add(priya, "Una"), "Help them", "link"),
    ):
        page = form.press(label)
        secret = page.element.find(id=field)["value"]
        assert page.response.request.method == "GET"
        for again in (priya.get(page.url), form.press(label)):
            assert again.element.find(id=field)["value"] == secret
        assert relay.browser().get(secret).status == 200

    priya.get("/").press("Sign out")
    priya.get(relay.sign_in_link("Sam")).press("Sign in")
    assert priya.get("/feed/address").url.endswith("/feed")


def test_a_form_left_open_undoes_nothing(relay):
    priya, sam = relay.page("Priya"), relay.page("Sam")
    own, household = details_of(sam, "Sam"), priya.get("/people/household")
    place = priya.get("/places").press("Add this place", name="pool")

    details_of(priya, "Sam").press("Save", role="organiser", drives=[])
    sam.get("/people/household").press("Save", emergency_number="112")
    sam.get(place.url).press("Save", name="lido")
    own.press("Save", nicknames="Sammy")
    people = household.press("Save", household="The Raos").text

    assert "Sam Organiser · also Sammy · does not drive" in people
    assert "Name The Raos" in people
    assert "Emergency number 112" in people
    assert "Lido" in place.press("Save").text


def test_an_empty_set_up_form_shows_all_its_errors_at_once(empty_relay):
    page = empty_relay.browser().get(joining.set_up_link(empty_relay.services)).press("Create")

    marked = {each["id"] for each in page.element.select("p.error")}
    assert marked == {"name-error", "email-error", "household-error", "time_zone-error"}


def test_a_receipt_that_is_empty_or_huge_gets_the_sites_own_words(relay):
    sam = relay.page("Sam")
    token = {"csrf_token": sam.get("/receipts").csrf_token}
    for content, words in (
        (b"", "This is empty"),
        (b"\x89PNG", "This is not a receipt, or it has been damaged."),
        (b"x" * 3_000_000, "too large to be a receipt"),
    ):
        page = sam.post("/receipts", token, files={"file": ("receipt.json", content)})
        assert words in page.text
        assert "Check a receipt that you were given" in page.text

    page = sam.submit("/people/household", household="x" * 300_000)
    assert (page.status, page.element.h1.get_text()) == (413, "That is too much to send")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Aoife.O’Shea@example.test", "aoife.o'shea@example.test"),
        ("jorg@Müller.test", "jorg@xn--mller-kva.test"),
        ("Sam Rao <sam@example.test>", "sam@example.test"),
        ("mailto:sam@example.test", "sam@example.test"),
        ("\u202asam@example.test\u202c.", "sam@example.test"),
        ("ｓａｍ＠example。test\u00a0", "sam@example.test"),
    ],
)
def test_an_address_is_read_as_it_was_meant(typed, kept):
    assert addresses.checked(typed) == kept


@pytest.mark.parametrize(
    "typed",
    ["jörg@example.test", "a@example.test, b@example.test", "sam@example,test", "a@b_c.test"],
)
def test_an_address_that_mail_may_not_reach_is_pointed_out(typed):
    with pytest.raises(Refusal):
        addresses.checked(typed)


def test_people_join_and_sign_in_with_their_address_as_they_type_it(relay):
    for name, typed in (("Aoife", "aoife.o’shea@example.test"), ("Jorg", "jorg@müller.test")):
        family.add(relay.page("Priya"), name, email=typed)
        browser, delivered_to = relay.browser(), addresses.checked(typed)
        browser.get(mailed_link(relay, delivered_to)).press("Join", email=typed).press("Sign out")

        browser.get("/sign-in").press("Email me", email=typed)
        browser.get(mailed_link(relay, delivered_to)).press("Sign in")
        assert signed_in_as(browser) == name


def test_both_set_ups_have_the_family_choose_an_emergency_contact(relay):
    priya = relay.page("Priya")
    checklist = priya.get("/welcome")
    helping = priya.get(shown_link(family.add(priya, "Gran").press("Help"))).press("Start")

    for page in (checklist, helping):
        assert "rings only the contact chosen in the Alexa app. It does not ring" in page.text


def test_the_emergency_contact_is_ticked_off_on_the_members_word(relay):
    page = relay.page("Priya").get("/welcome").press("I have chosen one")

    assert "emergency contact in the Alexa app (done)" in page.text
    assert "Alexa app (done)" not in relay.page("Sam").get("/welcome").text


def test_whoever_is_given_another_role_is_told_what_it_means(relay):
    priya, sam = relay.page("Priya"), relay.page("Sam")
    details_of(priya, "Sam").press("Save", nicknames="Sammy")
    details_of(priya, "Sam").press("Save", role="organiser")
    details_of(sam, "Priya").press("Save", role="helper")

    assert subjects(relay, "Sam") == ["Your role in Home is now organiser"]
    [mail] = relay.mail("Priya")
    assert "Sam has changed your role from organiser to helper." in mail.text
    assert "You now see only the tasks that are yours" in mail.text

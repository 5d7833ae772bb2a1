"""A form that was left open undoes nothing, and one with several faults names them all."""

import pytest

from mcp_bridge.coordinator import membership
from tests.care.helpers import invite as invite_contact
from tests.support import family
from tests.support.family import shown_link
from tests.support.stories import PACKAGE, hand_over, handoff, invite, task


def errors(page):
    return {each["id"].removesuffix("-error") for each in page.element.select("p.error[id]")}


def value(page, name):
    return page.element.find(attrs={"name": name})["value"]


@pytest.mark.parametrize("whose", ["a member's", "a contact's"])
def test_old_notification_choices_keep_the_quiet_hours_set_since(relay, whose):
    browser, path = relay.page("Sam"), "/notifications"
    if whose == "a contact's":
        browser, path = relay.browser(), invite_contact(relay, "Ruth", "Jean")
        browser.get(path).press("Yes, I agree")
    left_open = browser.get(path)
    browser.get(path).press("Save", quiet_from="10", quiet_until="7")

    saved = left_open.press("Save", weekly_email="y")

    assert "Messages wait from 10:00 pm to 7:00 am" in saved.text
    assert saved.element.find(id="weekly_email").has_attr("checked")


def test_an_old_check_in_form_keeps_the_time_set_since(relay):
    ruth = relay.page("Ruth")
    ruth.get("/sharing/time").press("Save", deadline="9am")
    left_open = ruth.get("/sharing/time")
    ruth.get("/sharing/time").press("Save", deadline="11am")

    left_open.press("Save", grace_minutes="120")
    assert value(ruth.get("/sharing/time"), "deadline") == "11:00 am"

    left_open = ruth.get("/sharing/time")
    ruth.submit("/sharing/time/end")
    left_open.press("Save")
    assert value(ruth.get("/sharing/time"), "deadline") == "11:00 am"


def test_a_field_that_two_people_changed_asks_before_it_replaces(relay):
    priya, path = relay.page("Priya"), f"/people/{relay.member('Sam').id}"
    left_open = priya.get(path)
    relay.page("Sam").get(path).press("Save", nicknames="Sammy")

    asking = left_open.press("Save", nicknames="Samuel")

    assert "changed while you had it open" in asking.text
    assert (value(asking, "nicknames"), relay.member("Sam").nicknames) == ("Samuel", ["Sammy"])
    asking.press("Save")
    assert relay.member("Sam").nicknames == ["Samuel"]


def test_an_old_places_form_keeps_the_journey_to_a_place_added_since(relay):
    priya = relay.page("Priya")
    pool = priya.get("/places").press("Add this place", name="pool")
    gym_id = priya.get("/places").press("Add this place", name="gym").url.rpartition("/")[2]
    priya.get(pool.url).press("Save", **{gym_id: "25"})

    pool.press("Save")

    assert value(priya.get(pool.url), gym_id) == "25 minutes"


def test_an_old_request_form_keeps_the_time_that_was_changed_since(relay):
    id = invite(relay, start="2027-03-09T11:00")
    left_open = relay.page("Priya").get(f"/handoffs/{id}/edit")
    relay.call("Priya", "update_handoff", handoff_id=id, start="2027-03-09T14:00")

    left_open.press("Check", note="By the gate")

    edited = handoff(relay, id)
    assert (edited["start"][11:16], edited["note"]) == ("14:00", "By the gate")


def test_saving_a_request_that_was_accepted_since_keeps_what_was_typed(relay):
    id = invite(relay)
    left_open = relay.page("Priya").get(f"/handoffs/{id}/edit")
    relay.page("Sam").press("Accept")

    page = left_open.press("Check", title="bring both in", note="By the gate")

    assert "nothing has changed" in page.text
    assert value(page, "title") == "bring both in"
    assert page.element.textarea.get_text().strip() == "By the gate"
    assert page.element.select(f".notice a[href='/tasks/{task(relay, PACKAGE)['id']}']")
    assert (handoff(relay, id)["stage"], handoff(relay, id)["note"]) == ("accepted", None)


def test_saving_a_message_that_expired_since_keeps_what_was_typed(relay):
    id = relay.call("Priya", "propose_notify", recipients=["Sam"], text="Hello")["id"]
    left_open = relay.page("Priya").get(f"/messages/{id}")
    relay.skip(25 * 60)

    page = left_open.press("Read it", text="A long letter")

    assert "That expired before it was approved" in page.text
    assert page.element.textarea.get_text().strip() == "A long letter"


def test_what_became_of_a_card_is_told_only_to_its_household(relay):
    path = f"/outcome/{hand_over(relay)}"
    assert relay.page("Eli").get(path).text == "Taken by Sam"
    assert relay.page("Maya").get(path).status == relay.page("Maya").get("/outcome/x").status == 204


def test_an_old_withdraw_button_does_not_cancel_what_was_accepted_since(relay):
    left_open = relay.page("Priya").get(f"/handoffs/{invite(relay)}")
    relay.page("Sam").press("Accept")

    assert "Sam accepted while you had this open" in left_open.press("Withdraw it").text
    assert task(relay, PACKAGE)["owner"] == "Sam"


def test_an_old_form_asks_before_it_removes_a_stand_in_noted_since(relay):
    task_id = relay.call("Priya", "add_task", title=PACKAGE)["id"]
    left_open = relay.page("Priya").get(f"/tasks/{task_id}/stand-in")
    left_open.press("Note it", name="Jean")

    asking = left_open.press("Note it")

    assert "There is a newer note: Priya says Jean agreed" in asking.text
    assert task(relay, PACKAGE)["covered"]
    asking.press("Note it")
    assert not task(relay, PACKAGE)["covered"]


def test_pressing_remove_twice_says_that_they_have_gone(relay):
    page = relay.page("Priya").get(f"/people/{relay.member('Eli').id}/remove")
    page.press("Remove Eli")
    assert "Eli is no longer in the household." in page.press("Remove Eli").text


def test_an_old_page_ends_no_address_that_was_made_since(relay):
    priya = relay.page("Priya")
    priya.get("/feed").press("Make my")
    old_feed = priya.get("/feed")
    feed = priya.get("/feed").press("Make a new").element.find(id="address")["value"]
    inviting = family.add(priya, "Tom")
    inviting.press("Make a link")
    old_invitation = priya.get(inviting.url)
    link = shown_link(priya.get(inviting.url).press("Make a link"))

    assert "it still works" in old_feed.press("Turn the feed off").text
    assert "it still works" in old_invitation.press("Cancel the invitation").text
    assert [relay.browser().get(each).status for each in (feed, link)] == [200, 200]

    priya.get("/feed").press("Turn the feed off")
    priya.get(inviting.url).press("Cancel the invitation")
    assert [relay.browser().get(each).status for each in (feed, link)] == [404, 404]


def test_ticking_someone_who_has_since_left_keeps_what_was_typed(relay):
    form, sam = relay.page("Priya").get("/handoffs/new"), relay.member("Sam")
    membership.remove(relay.services, relay.actor("Priya"), sam.id)

    page = form.press("Check", title=PACKAGE, recipients=[sam.id], first=sam.id)

    assert "no longer on the list" in page.text
    assert "valid choice" not in page.text
    assert value(page, "title") == PACKAGE


@pytest.mark.parametrize(
    ("path", "button", "typed", "expected"),
    [
        ("/tasks/new", "Add the", {"start": "9am", "minutes": "?"}, "title day minutes"),
        (
            "/handoffs/new",
            "Check",
            {"last_day": "2027-04-01", "note": "x" * 1001},
            "title last_day note",
        ),
        ("/contacts", "Send", {"email": "jean@"}, "name email"),
        ("/messages/new", "Read it", {}, "recipients text"),
        ("/people/new", "Add them", {"email": "tom@"}, "name email"),
    ],
)
def test_every_fault_of_a_form_is_shown_at_once(relay, path, button, typed, expected):
    page = relay.page("Priya").get(path).press(button, **typed)

    assert errors(page) == set(expected.split())
    assert all(each in page.response.text for each in typed.values())

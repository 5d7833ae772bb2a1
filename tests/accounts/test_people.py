import pytest
from sqlalchemy import select

from mcp_bridge.accounts import tokens
from mcp_bridge.household.models import Member, Task
from mcp_bridge.storage import Base
from tests.support import family
from tests.support.databases import everything_stored
from tests.support.family import signed_in_as
from tests.support.oauth import mcp_status


def details(relay, viewer, name):
    return relay.page(viewer).get(f"/people/{relay.member(name).id}")


def test_an_organiser_describes_someone_and_the_family_sees_the_change(relay):
    details(relay, "Maya", "Arun").press(
        "Save", nicknames="अरुण, Bro，, Bro", time_zone="America/Toronto", role="helper", drives=[]
    )

    arun = relay.member("Arun")
    assert (arun.nicknames, arun.time_zone) == (["अरुण", "Bro"], "America/Toronto")
    assert (arun.role, arun.drives, arun.nearby) == ("helper", False, True)
    assert "Maya changed Arun's details" in relay.page("Sarah").get("/history").text


def test_a_new_reminder_time_applies_to_tasks_already_there(relay):
    relay.call("Arun", "add_task", title="Dentist", start="2027-03-08T17:00:00-05:00", minutes=30)

    relay.page("Arun").get("/account").press("Save", minutes="60")
    relay.skip(61)

    assert [mail for mail in relay.mail("Arun") if "Dentist" in mail.text]


def test_children_and_neighbours_have_no_account(relay):
    maya, arun = relay.page("Maya"), relay.member("Arun")
    strangers = relay.member("Sam").id
    assert "Tick only people" in family.add(maya, "Mia", role="child", collectors=strangers).text
    family.add(maya, "Mia", role="child", collectors=arun.id)

    with relay.services.db.read() as session:
        mia = session.scalars(select(Member).filter_by(name="Mia")).one()
    assert (mia.has_account, mia.takes_tasks, mia.collectors) == (False, False, [arun.id])
    assert "has no account" in maya.submit(f"/people/{mia.id}/invite/link").text
    refused = family.add(maya, "Jean", role="neighbour", email="jean@example.test")
    assert "neighbour has no account" in refused.text
    assert "Jean" not in maya.get("/people").text


def test_a_paid_helper_is_asked_only_by_name_unless_that_is_chosen(relay):
    family.add(relay.page("Priya"), "Dora", role="helper")
    family.add(relay.page("Priya"), "Nan", role="helper", helper_takes_tasks="y")

    def asked(*names):
        draft = relay.call("Priya", "create_handoff", title="get milk", recipients=names)
        return {each["name"] for each in draft["candidates"]}

    assert asked() == {"Sam", "Nora", "Eli", "Nan"}
    assert asked("Dora") == {"Dora"}


def test_a_refused_form_keeps_what_was_typed(relay):
    page = family.add(relay.page("Maya"), "ARUN", nicknames="M&S <3", role="helper")

    assert "There is already a ARUN here" in page.text
    assert page.element.find(id="nicknames")["value"] == "M&S <3"
    assert page.element.find(type="radio", checked=True)["value"] == "helper"


def test_a_member_changes_their_own_details_and_nothing_else(relay):
    arun, sarah = relay.page("Arun"), relay.member("Sarah").id
    details(relay, "Arun", "Arun").press("Save", time_zone="Asia/Kolkata")

    assert relay.member("Arun").time_zone == "Asia/Kolkata"
    assert (
        "Only an organiser" in details(relay, "Arun", "Arun").press("Save", role="organiser").text
    )
    form = {"name": "Zed", "household": "Mine", "role": "member", "time_zone": "Asia/Tokyo"}
    for path in (sarah, f"{sarah}/remove", f"{sarah}/invite/link", "new", "household"):
        assert "organiser can" in arun.submit(f"/people/{path}", **form).text, path
    assert "Zed" not in arun.get("/people").text


def test_an_organiser_cannot_reach_into_another_household(relay):
    maya, sam = relay.page("Maya"), relay.member("Sam").id

    for path in ("", "/remove", "/invite", "/invite/link", "/invite/help"):
        page = maya.submit(
            f"/people/{sam}{path}", name="Zed", role="member", time_zone="Asia/Tokyo"
        )
        assert (page.status in (404, 409), "Sam" in page.text) == (True, False), path
    assert relay.member("Sam").has_account


def test_a_household_always_keeps_an_organiser(relay):
    assert "organiser first" in details(relay, "Maya", "Maya").press("Save", role="member").text
    assert "organiser" in relay.page("Maya").submit("/account/delete", sure="y").text
    assert relay.member("Maya").role == "organiser"


def test_removing_someone_ends_their_access_at_once_and_flags_their_tasks(relay):
    relay.call("Elena", "add_task", title="Change the bed")
    elena, browser, token = relay.member("Elena"), relay.page("Elena"), relay.token("Elena")
    link = relay.sign_in_link("Elena")

    relay.page("Maya").get(f"/people/{elena.id}/remove").press("Remove Elena")

    assert signed_in_as(browser) is None
    assert mcp_status(relay, token) == 401
    assert relay.browser().get(link).status == 404
    with relay.services.db.read() as session:
        assert session.scalars(select(Task).filter_by(title="Change the bed")).one().needs_cover
    assert "Change the bed" in relay.page("Maya").get("/week").text
    relay.settle()
    assert "Maya has removed you" in relay.mailbox.to(elena.email)[-1].text
    assert signed_in_as(family.join(relay, relay.page("Maya"), "Elena")) == "Elena"


def test_a_download_holds_ones_own_data_and_nobody_elses(relay):
    relay.call("Ruth", "check_in", text="slept badly")
    relay.call("Ruth", "create_handoff", title="a private errand", recipients=["Arun"])

    def download(name):
        return relay.page(name).get("/account").press("Download").response

    assert download("Ruth").json()["care"]["check_ins"][0]["words"] == "slept badly"
    assert "a private errand" in download("Ruth").text
    assert "Job interview" in download("Arun").text
    for private in ("slept badly", "a private errand", "Job interview", "ruth@example.test"):
        assert private not in download("Maya").text


def add_contact(relay, browser):
    """Jean agrees to be a contact, and is to be told of missed check-ins."""
    browser.get("/contacts").press("Send", name="Jean Smythe", email="jean@example.test")
    relay.browser().get(family.mailed_link(relay, "jean@example.test")).press("Yes")
    browser.get("/sharing/time").press("Save", deadline="10am", weekdays="0")
    form = browser.get("/sharing/missed")
    jean = form.element(attrs={"name": "recipients"})[-1]["value"]
    assert "is in place" in form.press("Read it over", recipients=jean).press("Approve").text


@pytest.mark.parametrize("removed", [False, True])
def test_leaving_erases_what_was_private(relay, removed):
    arun, browser = relay.member("Arun"), relay.page("Arun")
    task = relay.call("Arun", "add_task", title="Bins")
    relay.call("Arun", "check_in", text="slept badly")
    relay.call("Arun", "propose_notify", recipients=["Maya"], text="a private message")
    relay.call("Arun", "create_handoff", title="a private errand", recipients=["Maya"])
    relay.call("Arun", "propose_transfer", task_id=task["id"], note="a private reason")
    relay.call("Arun", "propose_change", kind="added", title="a private plan", minutes=10)
    actor = tokens.verify(relay.services.db, relay.token("Arun"))
    relay.voice.talk.say(actor, relay.token("Arun"), "kitchen", "check in, a sore knee", "en-GB")
    add_contact(relay, browser)
    privates = [
        *("slept badly", "sore knee", arun.email, "jean@example.test"),
        *(f"private {each}" for each in ("message", "errand", "reason", "plan")),
    ]
    before = everything_stored(relay.services.db)
    assert [private for private in privates if private not in before] == []

    if removed:
        relay.page("Maya").get(f"/people/{arun.id}/remove").press("Remove Arun")
    else:
        form = browser.get("/account/delete")
        assert "Tick the box" in form.press("Delete my account").text
        assert "has been deleted" in form.press("Delete my account", sure="y").text

    relay.settle()
    after = everything_stored(relay.services.db)
    assert [private for private in privates if private in after] == []
    assert relay.services.personal.export(arun.id) == {}
    assert "no longer be told" in relay.mailbox.to("jean@example.test")[-1].text
    line = "Maya removed Arun" if removed else "Arun left the household"
    assert line in relay.page("Maya").get("/history").text


def test_a_contact_hears_that_alerts_have_ended_even_when_the_household_goes(empty_relay):
    dana = family.found(empty_relay)
    add_contact(empty_relay, dana)

    dana.get("/account/delete").press("Delete my account", sure="y")

    empty_relay.settle()
    assert "no longer be told" in empty_relay.mailbox.to("jean@example.test")[-1].text
    assert "@example.test" not in everything_stored(empty_relay.services.db)


def test_the_last_member_to_leave_takes_the_household_with_them(relay):
    relay.call("Priya", "create_handoff", title="bins", recipients=["Sam"])
    home = relay.member("Priya").household_id
    details(relay, "Priya", "Priya").press("Save", role="organiser")
    for name in ("Sam", "Nora", "Eli", "Priya"):
        relay.page(name).get("/account/delete").press("Delete my account", sure="y")

    relay.settle()
    with relay.services.db.read() as session:
        for table in Base.metadata.sorted_tables:
            # These hold only its ID: a timer finds it gone, and a count of mail runs out in a day.
            if table.name not in ("jobs", "rate_windows"):
                assert home not in str(session.execute(table.select()).all()), table.name
    assert signed_in_as(relay.page("Maya")) == "Maya"

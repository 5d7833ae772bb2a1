from playwright.sync_api import expect

from tests.support import clinic
from tests.support.browser import PATIENCE_MS

expect.set_options(timeout=PATIENCE_MS)


def watching(windows, relay, name, path):
    page = windows.signed_in(relay, name)
    page.goto(path)
    page.locator("html[data-connected]").wait_for()
    page.evaluate("window.neverReloaded = true")
    return page


def test_two_windows_follow_one_handoff(windows, relay):
    elena = watching(windows, relay, "Elena", "/approvals")
    handoff_id = clinic.ask(relay)
    maya = watching(windows, relay, "Maya", f"/handoffs/{handoff_id}")

    relay.page("Arun").press("Decline")
    expect(maya.locator("main")).to_contain_text("Arun declined")
    expect(maya.locator("#waiting-count")).to_contain_text("1")
    expect(elena.locator("article")).to_have_count(0)

    relay.page("Maya").press("Approve")
    expect(elena.locator("article")).to_contain_text("clinic")
    assert elena.evaluate("window.neverReloaded")
    elena.get_by_role("button", name="Accept").click()
    expect(maya.locator("main")).to_contain_text("Elena accepted")
    assert maya.evaluate("window.neverReloaded")


def test_an_update_waits_for_a_form_that_is_being_filled_in(windows, relay):
    clinic.draft(relay)
    maya = watching(windows, relay, "Maya", "/approvals")
    tick = maya.locator("article").get_by_role("checkbox")
    tick.check()

    milk = relay.call("Maya", "create_handoff", title="get some milk", recipients=["Arun"])
    relay.refused("Maya", "send_invitation", handoff_id=milk["id"])
    expect(maya.locator("#waiting-count")).to_contain_text("2")
    expect(tick).to_be_checked()
    expect(maya.locator("article")).to_have_count(1)

    tick.uncheck()
    tick.blur()
    expect(maya.locator("article")).to_have_count(2)


def test_a_page_catches_up_after_the_server_restarts(windows, start_relay):
    with start_relay() as relay:
        sam = watching(windows, relay, "Sam", "/history")
        port = int(relay.url.rpartition(":")[2])
    with start_relay(port=port) as relay:
        relay.call("Priya", "add_task", title="water the plants")
        expect(sam.locator("#history")).to_contain_text("water the plants")
        assert sam.evaluate("window.neverReloaded")


def test_a_page_leaves_when_its_sign_in_ends(windows, relay):
    arun = watching(windows, relay, "Arun", "/calendar")
    other_tab = arun.context.new_page()
    other_tab.goto("/history")
    other_tab.get_by_role("button", name="Sign out").click()
    expect(arun.locator("body")).not_to_contain_text("Job interview")

from playwright.sync_api import expect

from tests.support import clinic
from tests.support.browser import press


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
    press(elena, "Accept")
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


def test_an_update_waits_until_a_tap_has_become_a_click(windows, relay):
    milk = relay.call("Maya", "create_handoff", title="get some milk", recipients=["Arun"])
    maya = watching(windows, relay, "Maya", "/approvals")
    maya.clock.install(time=0)
    maya.clock.pause_at(3600)
    maya.dispatch_event("main", "pointerdown")
    maya.dispatch_event("main", "pointerup")
    maya.clock.run_for(100)
    # The page has dealt with one answer by the time that it asks for the next.
    with maya.expect_response("**/approvals"):
        relay.refused("Maya", "send_invitation", handoff_id=milk["id"])
    with maya.expect_request("**/approvals"):
        relay.call("Maya", "add_task", title="water the plants")
    assert maya.locator("article").count() == 0

    maya.clock.resume()
    expect(maya.locator("article")).to_have_count(1)


def test_a_page_shows_what_changed_with_no_history_line_before_its_stream_opened(windows, relay):
    maya = windows.signed_in(relay, "Maya", service_workers="block")  # A worker evades `route`.
    maya.route("**/live?*", lambda _: None)
    maya.goto("/")
    expect(maya.get_by_role("heading", level=1)).to_have_text("Good afternoon, Maya")

    relay.skip(4 * 60)
    maya.unroute("**/live?*")  # which lets the stream through

    expect(maya.get_by_role("heading", level=1)).to_have_text("Good evening, Maya")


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
    expect(arun.locator("body")).to_contain_text("Job interview")
    other_tab = arun.context.new_page()
    other_tab.goto("/history")
    press(other_tab, "Sign out")
    expect(arun.get_by_role("heading", level=1)).to_have_text("Sign in")

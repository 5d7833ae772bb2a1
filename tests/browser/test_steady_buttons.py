"""A live update never moves a button, on a phone, whatever comes, goes or changes height."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, press

MILK, GUTTERS = "get some milk", "clear the gutters"
PLACES = """() => Object.fromEntries([...document.querySelectorAll("main form button")].map(
  (button) => [button.form.action, Math.round(button.getBoundingClientRect().top)]))"""


def ask(relay, title, *names):
    draft = relay.call(
        "Priya", "create_handoff", title=title, recipients=names, all_at_once=len(names) > 1
    )
    relay.refused("Priya", "send_invitation", handoff_id=draft["id"])
    relay.page("Priya").press("Approve", title)
    relay.skip(1)


def about_to_press(windows, relay, path, label):
    """Returns Sam's phone, scrolled to the first such button, and where all its buttons are."""
    page = windows.signed_in(relay, "Sam", viewport=PHONE)
    page.goto(path)
    page.locator("html[data-connected]").wait_for()
    button = page.get_by_role("button", name=label).first
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    return page, page.evaluate(PLACES)


def test_cards_are_taken_shrink_and_arrive_around_buttons_that_stay_put(windows, relay):
    ask(relay, GUTTERS, "Sam", "Nora", "Eli")
    ask(relay, MILK, "Sam", "Nora")
    sam, places = about_to_press(windows, relay, "/approvals", "Accept")
    milk, gutters = (sam.locator("article", has_text=title) for title in (MILK, GUTTERS))

    relay.page("Nora").press("Accept", MILK)
    expect(milk).to_contain_text("Taken by Nora")
    expect(milk.get_by_role("button", name="Accept")).to_be_disabled()
    del places[sam.url]  # "Accept all" goes once only one card is left.
    assert sam.evaluate(PLACES) == places

    for name in ("Nora", "Eli"):
        relay.page(name).press("Decline", GUTTERS)
    ask(relay, "walk the dog", "Sam")
    expect(sam.locator("article").last).to_contain_text("walk the dog")
    assert sam.evaluate(PLACES).items() > places.items()
    assert axe_violations(sam) == []

    sam.get_by_role("button", name="New: Priya asks").click()
    expect(sam.locator("article .exact")).to_have_text(["walk the dog", GUTTERS])
    expect(gutters).not_to_contain_text("The first to accept")
    press(gutters, "Accept")
    tasks = relay.call("Sam", "get_household")["tasks"]
    assert {task["title"]: task["owner"] for task in tasks}[GUTTERS] == "Sam"


def test_todays_rows_stay_put_when_one_is_cancelled_and_a_request_arrives(windows, relay):
    for title in ("feed the cat", "water the plants", "wash the car"):
        relay.call("Sam", "add_task", title=title)
        relay.skip(1)
    sam, places = about_to_press(windows, relay, "/", "I’ve done it: water the plants")

    row = sam.locator("li", has_text="water the plants")
    relay.page("Sam").get(row.get_by_role("link").get_attribute("href")).press("Cancel the task")
    expect(row.get_by_role("button")).to_be_disabled()
    ask(relay, MILK, "Sam")
    expect(sam.get_by_role("button", name="New: One thing is waiting for you")).to_be_visible()
    assert sam.evaluate(PLACES).items() >= places.items()

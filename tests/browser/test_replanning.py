from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, press, scrolls_sideways
from tests.support.planning.family import AS_PLANNED, NORA_LATE, nora_late, shows, submit


def is_usable(page):
    assert axe_violations(page) == []
    return not scrolls_sideways(page)


def test_noras_two_stories_on_a_phone(relay, windows):
    nora = windows.signed_in(relay, "Nora", viewport=PHONE)
    nora.goto("/plans")
    assert is_usable(nora)
    press(nora, "Someone is late", "link")
    nora.get_by_label("How late?").fill("25")
    press(nora, "Work out a plan")
    after = "After: school pickup, 3:42 pm to 3:52 pm. library visit, 4:04 pm to 4:14 pm."
    expect(nora.get_by_role("img", name=after)).to_be_visible()
    assert is_usable(nora)
    plan_page = nora.url

    nora.goto("/plans/new/takes")
    nora.get_by_label("Which task?").select_option(label="School pickup, today at 3:40 pm")
    nora.get_by_label("How long in all?").fill("half an hour")
    press(nora, "Work out a plan")
    expect(nora.get_by_text("needs 30 minutes between 3:40 pm and 4:00 pm")).to_be_visible()
    assert is_usable(nora)

    nora.goto(plan_page)
    press(nora, "Approve this plan")
    nora.goto(plan_page)
    expect(nora.get_by_text("0 of 1 agreed", exact=True)).to_be_visible()
    assert shows(relay, AS_PLANNED)

    eli = windows.signed_in(relay, "Eli", viewport=PHONE, color_scheme="dark")
    eli.goto("/approvals")
    assert is_usable(eli)
    press(eli, "Accept")
    expect(nora.get_by_text("In effect")).to_be_visible()  # with no reload
    assert shows(relay, NORA_LATE)


def test_an_offer_becomes_a_plan_with_no_javascript(relay, windows):
    submit(relay, "Nora", nora_late(relay))
    conflict = relay.call("Nora", "propose_change", kind="takes", task="pickup", minutes=30)
    nora = windows.signed_in(relay, "Nora", java_script_enabled=False)
    nora.goto(conflict["url"])
    press(nora, "takes 18 minutes")
    expect(nora.get_by_text("Eli, today, 3:42 pm to 4:00 pm")).to_be_visible()


def test_the_forms_are_accessible(relay, windows):
    page = windows.signed_in(relay, "Priya", viewport=PHONE)
    for path in ("/plans/new/added", "/places"):
        page.goto(path)
        assert is_usable(page)
    press(page, "Change: school", "link")
    assert is_usable(page)

import json

from playwright.sync_api import expect

from mcp_bridge.delivery.channels import push
from tests.care.helpers import ask_to_send, expect_check_ins, give, invite
from tests.support.browser import PHONE, axe_violations, scrolls_sideways
from tests.support.push_service import push_service


def test_the_amber_card_shows_the_exact_words_and_can_be_changed_then_approved(relay, windows):
    relay.call("Ruth", "check_in", text="feeling good today")
    draft, _ = ask_to_send(relay, "Ruth", "Sarah")
    page = windows.signed_in(relay, "Ruth", viewport=PHONE)
    page.goto("/approvals")
    card = page.get_by_role("article")
    expect(card.get_by_role("blockquote")).to_have_text(draft["text"])
    expect(card).to_contain_text("Sarah")
    red, green, blue = card.evaluate(
        r"e => getComputedStyle(e).borderTopColor.match(/\d+/g).map(Number)"
    )
    assert red > green > 2 * blue
    assert axe_violations(page) == []

    card.get_by_role("link", name="Change").click()
    page.get_by_label("What do you want to say?").fill("Off to M&S <3")
    page.get_by_role("button", name="Read it over").click()
    expect(card.get_by_role("blockquote")).to_have_text("Off to M&S <3")
    assert relay.mail("Sarah") == []
    card.get_by_role("button", name="Approve").click()
    expect(card).to_have_count(0)

    assert [mail.text for mail in relay.mail("Sarah")] == ["Off to M&S <3\n"]
    page.goto("/check-ins")
    expect(page.get_by_role("listitem").filter(has_text="Off to M&S <3")).to_contain_text("Sent")


def test_pages_that_need_an_alert_or_a_link_are_accessible_on_a_small_phone(relay, windows):
    link = invite(relay, "Ruth", "Jean")
    relay.browser().get(link).press("Yes, I agree")
    expect_check_ins(relay, "Ruth", "4pm", "Maya", "Jean")
    give(relay, "Ruth", "all_right", "Maya")
    ask_to_send(relay, "Ruth", "Maya", fixed="all_right")
    review = relay.page("Ruth").get("/sharing/missed").press("Read it over").url
    relay.skip(120)
    visits = {"Maya": ["/check-ins"], "Ruth": ["/check-ins", "/sharing", "/contacts", review, link]}

    for name, paths in visits.items():
        narrow = {"width": 320, "height": 640}
        page = windows.signed_in(relay, name, viewport=narrow)
        for path in paths:
            assert page.goto(path).ok
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
                assert (path, axe_violations(page), scrolls_sideways(page)) == (path, [], False)


# Chromium can subscribe only through its maker's push service, so that one call is replaced. The
# message is then taken from ours and handed to the real service worker by the DevTools protocol.
SUBSCRIBE_HERE = """
PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
  applicationServerKey === %s ? %s : Promise.reject(new Error("the wrong key"));
"""

TAP_NOTIFICATION = """async () => {
  const [notification] = await registration.getNotifications();
  // Only a real tap may open a window, so what the worker asks to open is noted instead.
  return new Promise((resolve) => {
    clients.openWindow = async (url) => resolve({ title: notification.title, url });
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = () => {};
    dispatchEvent(tap);
  });
}"""


def test_two_taps_lead_from_a_notification_to_approved(start_relay, windows):
    with start_relay(allow_private_addresses=True) as relay:
        key = push.public_key(relay.services.key)
        page = windows.signed_in(relay, "Ruth", viewport=PHONE, permissions=["notifications"])
        with push_service(key) as phone:
            page.add_init_script(SUBSCRIBE_HERE % (json.dumps(key), json.dumps(phone.subscription)))
            page.goto("/notifications")
            page.get_by_role("button", name="Turn on notifications").click()
            expect(page.get_by_text("Notifications are on for this device")).to_be_visible()

            ask_to_send(relay, "Ruth", "Sarah", text="The roses are out")
            deliver_to_worker(page, relay.url, phone.next())
            opened = page.context.service_workers[0].evaluate(TAP_NOTIFICATION)
            page.goto(opened["url"])
            page.locator("article:target").get_by_role("button", name="Approve").click()

            assert opened["title"] == "Waiting for your approval"
            relay.mailbox.wait_for("sarah@example.test", "The roses are out")

            page.get_by_role("button", name="Sign out").click()
            page.wait_for_url("**/sign-in*")
            ask_to_send(relay, "Ruth", "Sarah", text="Another")
            relay.settle()
            assert len(phone.bodies) == 1
        page.context.close()


def deliver_to_worker(page, origin, message):
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    push_message = {"registrationId": found[0]["registrationId"], "data": json.dumps(message)}
    shown = "navigator.serviceWorker.ready.then(r => r.getNotifications()).then(n => n.length)"
    # A notification that is listed while it is still being put up can be lost. So pause before
    # looking, and deliver again if that was too soon.
    for _ in range(20):
        devtools.send("ServiceWorker.deliverPushMessage", {"origin": origin, **push_message})
        page.wait_for_timeout(750)
        if page.evaluate(shown):
            return
    raise AssertionError("No notification was shown.")


def test_the_app_is_installable_and_says_so_when_it_is_offline(start_relay, windows):
    with start_relay() as relay:
        page = windows.signed_in(relay, "Ruth")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        page.goto("about:blank")

    page.goto(f"{relay.url}/approvals")

    expect(page.get_by_role("heading")).to_have_text("Family Relay can’t be reached")
    assert "Ruth" not in page.content()

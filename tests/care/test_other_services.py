import pytest

from tests.care.helpers import invite

pytestmark = pytest.mark.filterwarnings("ignore:.imghdr. is deprecated")  # inside Apprise


def test_a_member_and_a_contact_each_add_an_allowed_service_on_their_own_page(start_relay):
    with start_relay(apprise_schemes="json", allow_private_addresses=True) as relay:
        contact = relay.browser().get(invite(relay, "Ruth", "Jean")).press("Yes, I agree")
        pages = {"maya": relay.page("Maya").get("/notifications"), "jean": contact}

        for name, page in pages.items():
            refused = page.press("Add this service", url="ntfys://topic")
            assert "The address must begin with json://." in refused.text

            added = refused.press(
                "Add this service", url=f"{relay.url.replace('http', 'json')}/{name}"
            )
            assert "JSON has been added." in added.text
            assert "It has been removed." in added.press("Remove").text

"""Setting a family up from an empty server, through its pages alone."""

from mcp_bridge.coordinator import joining


def address(name):
    return f"{name.lower()}@example.test"


def mailed_link(relay, to):
    """The link in the newest mail to that address."""
    relay.settle()
    return relay.mailbox.to(to)[-1].links[0]


def found(relay, name="Dana", household="The Levys", time_zone="Europe/London"):
    """The founder's browser, signed in, with their address confirmed."""
    browser = relay.browser()
    browser.get(joining.set_up_link(relay.services)).press(
        "Create", name=name, email=address(name), household=household, time_zone=time_zone
    )
    browser.get(mailed_link(relay, address(name))).press("Confirm")
    return browser


def add(organiser, name, **fields):
    """The page that follows: for someone who can be invited and was not, the ways to do so."""
    return organiser.get("/people/new").press("Add them", name=name, **fields)


def join(relay, organiser, name, **fields):
    """Invites someone by email, and returns their browser once they have joined."""
    relay.settle()  # Or an earlier mail to that address could overtake the invitation.
    add(organiser, name, email=address(name), **fields)
    browser = relay.browser()
    browser.get(mailed_link(relay, address(name))).press("Join", email=address(name))
    return browser


def sign_in_by_email(relay, to):
    browser = relay.browser()
    browser.get("/sign-in").press("Email me", email=to)
    browser.get(mailed_link(relay, to.lower())).press("Sign in")
    return browser


def shown_link(page):
    return page.element.find(id="link")["value"]


def signed_in_as(browser):
    whoami = browser.get("/account").element.select_one(".whoami strong")
    return whoami and whoami.get_text()

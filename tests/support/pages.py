"""The companion as a browser with no JavaScript sees it: pages, cards, forms and buttons."""

from urllib.parse import urljoin, urlsplit

import requests
from bs4 import BeautifulSoup


class View:
    """A page, or one part of it."""

    def __init__(self, browser, response, element=None):
        self._browser, self.response = browser, response
        self.element = element or BeautifulSoup(response.text, "html.parser")
        self.status, self.url = response.status_code, response.url

    @property
    def text(self):
        return " ".join(self.element.get_text(" ").split())

    @property
    def csrf_token(self):
        return self.element.select_one("[name=csrf_token]")["value"]

    @property
    def cards(self):
        return [View(self._browser, self.response, each) for each in self.element("article")]

    def card(self, containing=""):
        found = [card for card in self.cards if containing in card.text]
        assert len(found) == 1, f"{len(found)} cards say {containing!r} in: {self.text}"
        return found[0]

    def press(self, label, **fields):
        """Submits the form of the first button whose text begins with `label`."""
        buttons = [b for b in self.element("button") if b.get_text().strip().startswith(label)]
        assert buttons, f"No button begins {label!r} in: {self.text}"
        button = buttons[0]
        form = (
            self.element.find(id=button["form"])
            if button.get("form")
            else button.find_parent("form")
        )
        values = _values(form) | (
            {button["name"]: button.get("value", "")} if button.get("name") else {}
        )
        address = urljoin(self.url, button.get("formaction") or form.get("action") or "")
        if form.get("method", "get").lower() == "get":
            return self._browser.get(address, params=values | fields)
        return self._browser.post(address, values | fields)


def _values(form):
    values = {}
    for field in form(["input", "select", "textarea"], attrs={"name": True}):
        if field.name == "textarea":
            found = [field.get_text().removeprefix("\r").removeprefix("\n")]
        elif field.name == "select":
            chosen = field("option", selected=True) or field("option")[:1]
            found = [option.get("value", option.get_text()) for option in chosen]
        elif field.get("type") in ("checkbox", "radio"):
            found = [field.get("value", "on")] if field.has_attr("checked") else []
        else:
            found = [field.get("value", "")]
        values.setdefault(field["name"], []).extend(found)
    return values


class HttpBrowser:
    def __init__(self, url):
        self.url = url
        self.session = requests.Session()
        self.session.trust_env = False

    def get(self, path, **options):
        return View(self, self.session.get(urljoin(self.url, path), timeout=30, **options))

    def post(self, path, data, **options):
        return View(self, self.session.post(urljoin(self.url, path), data, timeout=30, **options))

    def submit(self, path, /, **fields):
        """Sends a form that no page offered, with the browser's real CSRF token."""
        return self.post(path, {"csrf_token": self.get("/sign-in").csrf_token, **fields})

    def crawl(self, *paths):
        """The HTML, by path, of these pages and of all that links lead to from them."""
        pages, ahead = {}, list(paths)
        while ahead:
            path = ahead.pop()
            if path not in pages and not path.startswith(("/demo", "/static")):
                page = self.get(path)
                pages[path] = page.response.text
                ahead += [urlsplit(a["href"]).path for a in page.element.select("a[href^='/']")]
        return pages

    def press(self, label, containing="", **fields):
        """Presses a button on the one card of /approvals that has both it and these words."""
        page = self.get("/approvals")
        cards = [card for card in page.cards if containing in card.text and label in card.text]
        assert len(cards) == 1, f"{len(cards)} cards offer {label!r} in: {page.text}"
        return cards[0].press(label, **fields)

    def close(self):
        self.session.close()

"""An OAuth client that goes step by step, so that a test can change or repeat any step."""

import base64
import hashlib
import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

from mcp_bridge.accounts import clients

ALEXA_REDIRECT = "https://pitangui.amazon.com/api/skill/link/M2TESTVENDOR"
APP_REDIRECT = "https://app.example.test/callback"


def query(url):
    return dict(parse_qsl(urlsplit(url).query))


def mcp_status(relay, token, path="/mcp", **headers):
    """The HTTP status that a ping gets."""
    headers["Accept"] = "application/json, text/event-stream"
    if token:
        headers["Authorization"] = f"Bearer {token}"
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    return relay.browser().post(path, None, json=ping, headers=headers).status


class OAuthClient:
    def __init__(self, relay, client_id, secret, redirect_uri):
        self.id, self.secret, self.redirect_uri = client_id, secret, redirect_uri
        self.http = relay.browser()
        self.verifier = secrets.token_urlsafe(40)

    @classmethod
    def alexa(cls, relay, vendor_id=None):
        with relay.services.db.write() as session:
            return cls(relay, *clients.register_alexa(session, vendor_id), ALEXA_REDIRECT)

    @classmethod
    def public(cls, relay, name="Notes app", redirect_uri=APP_REDIRECT):
        wanted = {
            "client_name": name,
            "redirect_uris": [redirect_uri],
            "token_endpoint_auth_method": "none",
        }
        answer = relay.browser().post("/oauth/register", None, json=wanted).response.json()
        return cls(relay, answer["client_id"], None, redirect_uri)

    def consent_path(self, **changes):
        digest = hashlib.sha256(self.verifier.encode()).digest()
        parameters = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": self.redirect_uri,
            "state": "a+b/c= d",
            "code_challenge": base64.urlsafe_b64encode(digest).rstrip(b"=").decode(),
            "code_challenge_method": "S256",
        } | changes
        return "/oauth/authorize?" + urlencode({k: v for k, v in parameters.items() if v})

    def consent(self, browser, fields=None, **changes):
        """What the client is sent back with. The redirect is read, never followed."""
        path = self.consent_path(**changes)
        page = browser.get(path, allow_redirects=False)
        if page.status == 200:
            form = {
                "csrf_token": page.csrf_token,
                "scopes": [box["value"] for box in page.element("input", checked=True)],
            }
            page = browser.post(path, form | (fields or {}), allow_redirects=False)
        location = page.response.headers["Location"]
        assert location.startswith(changes.get("redirect_uri", self.redirect_uri))
        return query(location)

    def call(self, path, **form):
        if self.secret:
            return self.http.post(path, form, auth=(self.id, self.secret)).response
        return self.http.post(path, form | {"client_id": self.id}).response

    def exchange(self, code, **changes):
        usual = {"redirect_uri": self.redirect_uri, "code_verifier": self.verifier}
        form = {"grant_type": "authorization_code", "code": code} | usual | changes
        return self.call("/oauth/token", **form).json()

    def link(self, browser, fields=None, **changes):
        return self.exchange(self.consent(browser, fields, **changes)["code"])

    def refresh(self, tokens, **extra):
        form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
        return self.call("/oauth/token", **form, **extra).json()

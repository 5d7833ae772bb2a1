"""Identifies the browser. Every view needs a signed-in member unless it is marked `@public`.

Only the device cookie is read here: a bearer token means nothing to the page.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar, cast

from flask import (
    Flask,
    Response,
    abort,
    after_this_request,
    current_app,
    flash,
    g,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from mcp_bridge.accounts import devices, passkeys
from mcp_bridge.accounts.devices import SignedIn
from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Method
from mcp_bridge.common.actor import Actor
from mcp_bridge.companion import shown_once
from mcp_bridge.coordinator.services import Services
from mcp_bridge.coordinator.signing_in import Caller

View = TypeVar("View", bound=Callable[..., Any])

# The longest that browsers allow. The device's row decides when it really ends.
COOKIE_LIFETIME = timedelta(days=400)


def install(app: Flask) -> None:
    app.before_request(_require_sign_in)
    app.add_template_global(visitor)
    app.add_template_global(required_passkeys)


def public(view: View) -> View:
    """Let anyone reach a view. Put this below the route decorator."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def allowed_while_helping(view: View) -> View:
    """Let a helped set-up reach a view, which must show nothing private and approve no request."""
    view.is_open_to_help = True  # type: ignore[attr-defined]
    return view


def visitor() -> SignedIn | None:
    """Return who is signed in, if anyone. A helped set-up comes before the browser's owner."""
    if "visitor" not in g:
        g.visitor = _identify(_help_cookie()) or _identify(_own_cookie())
    return cast(SignedIn | None, g.visitor)


def current() -> SignedIn:
    """Return who is signed in, in a view that is not `@public`."""
    return visitor() or abort(401)


def current_actor() -> Actor:
    return current().actor


def required_passkeys() -> list[str]:
    """Return the IDs of the passkeys that may sign approvals, if the member requires one."""
    who = visitor()
    if who is None or not who.account.requires_passkey:
        return []
    with _services().db.read() as transaction:
        return [passkey.credential_id for passkey in passkeys.of(transaction, who.member.id)]


def caller() -> Caller:
    """Describe this browser. A secret in its session ties a mailed link to whoever asked for it."""
    browser_hash = hashed(session.setdefault("browser", new_secret()))
    return Caller(browser_hash, request.user_agent.string, request.form.get("email", ""))


def start(member_id: str, method: Method) -> None:
    """Sign this browser in with no check at all, as the demo's picker does."""
    with _services().db.write() as transaction:
        secret = devices.start(transaction, member_id, method, request.user_agent.string)
    remember(secret)


def remember(secret: str) -> None:
    """Give this browser a device's cookie, and sign out any device that it was before."""
    _forget(_help_cookie())
    remember_beneath_help(secret)


def remember_beneath_help(secret: str) -> None:
    """Give this browser a device's cookie, which takes effect once any helped set-up has ended."""
    _forget(_own_cookie())
    _set_cookie(_own_cookie(), secret, COOKIE_LIFETIME)


def owner() -> SignedIn | None:
    """Return whose browser this is, even while it is lent to a helped set-up."""
    return _identify(_own_cookie())


def remember_help(secret: str) -> None:
    """Lend this browser to a helped set-up. Whoever was signed in is back when that ends."""
    _forget(_help_cookie())
    _set_cookie(_help_cookie(), secret, COOKIE_LIFETIME)


def end() -> None:
    """End the helped set-up if there is one, and otherwise sign out."""
    who = visitor()
    _forget(_help_cookie() if who and who.helped_by else _own_cookie())


def local_path(path: str | None) -> str | None:
    """Return `path` if it is on this site, so that `?next=` can send nobody elsewhere."""
    if not path or not path.startswith("/") or path.startswith("//"):
        return None
    return path if "\\" not in path and path.isprintable() and len(path) <= 4000 else None


def _own_cookie() -> str:
    return devices.cookie_name(_services().settings)


def _help_cookie() -> str:
    return f"{_own_cookie()}-help"


def _identify(cookie: str) -> SignedIn | None:
    return devices.identify(_services().db, request.cookies.get(cookie))


def _forget(name: str) -> None:
    if previous := _identify(name):
        with _services().db.write() as transaction:
            devices.revoke(transaction, previous.member.id, previous.device.id)
    if name in request.cookies:
        _set_cookie(name, "", timedelta(0))


def _set_cookie(name: str, secret: str, lifetime: timedelta) -> None:
    # A form left open by one person must not work for the next. The new token is chosen here, or
    # the next page and a live refresh could each choose one, and the cookie keep the wrong one.
    session["csrf_token"] = new_secret()
    shown_once.forget_all()
    secure = _services().settings.url.startswith("https:")

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(name, secret, lifetime, secure=secure, httponly=True, samesite="Lax")
        return response


def _services() -> Services:
    return cast(Services, current_app.extensions["services"])


def _require_sign_in() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or request.endpoint == "static" or getattr(view, "is_public", False):
        return None
    who = visitor()
    if _help_cookie() in request.cookies and not (who and who.helped_by):
        # Otherwise a form that was filled in for them would be sent in their helper's name.
        _forget(_help_cookie())
        flash("The hour for the helped set-up is over.", "problem")
        return redirect("/", 303)
    if who is None:
        here = request.full_path.removesuffix("?")
        back = here if request.method == "GET" and here != "/" else None
        return redirect(url_for("sign_in.ask", next=back), 303)
    if who.helped_by and not getattr(view, "is_open_to_help", False):
        if request.path == "/":
            return redirect(url_for("helping.steps"), 303)
        return render_template("joining/not_while_helping.html"), 403
    return None
